# Ranks the pages of a random web by power iteration, pushing each page's rank along its links.

Page : { title : Str, links : List(U64) }

page_count : U64
page_count = 20_000

damping : F64
damping = 0.85

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

## Pages with low numbers attract the most links, and some pages have no links of their own.
random_web : U64 -> List(Page)
random_web = |first_seed| {
	var $seed = first_seed
	var $pages = []
	for number in 0..<page_count {
		$seed = next_seed($seed)
		var $links = []
		for _ in 0..<($seed % 16) {
			reach = next_seed($seed)
			$seed = next_seed(reach)
			$links = $links.append($seed % (1 + reach % page_count))
		}
		$pages = $pages.append({ title: "Page ${number.to_str()}", links: $links })
	}
	$pages
}

step : List(Page), List(F64), U64 -> List(F64)
step = |pages, ranks, home| {
	var $incoming = List.repeat(0.F64, pages.len())
	var $stranded = 0.F64
	for (page, rank) in List.map2(pages, ranks, |p, r| (p, r)) {
		if page.links.is_empty() {
			$stranded = $stranded + rank
		} else {
			share = rank / page.links.len().to_f64()
			for target in page.links {
				$incoming = $incoming.update(target, |sum| sum + share) ?? $incoming
			}
		}
	}
	base = $stranded / pages.len().to_f64()
	$incoming.map_with_index(|sum, index| damping * (sum + base) + (if index == home 1 - damping else 0))
}

## A surfer who gets bored goes back to the page `home`.
converge : List(Page), U64 -> { ranks : List(F64), steps : U64 }
converge = |pages, home| {
	go = |ranks, steps| {
		next = step(pages, ranks, home)
		change = List.map2(ranks, next, |old, new| (old - new).abs()).sum()
		if change < 1e-10 {
			{ ranks: next, steps }
		} else {
			go(next, steps + 1)
		}
	}
	go(List.repeat(1 / pages.len().to_f64(), pages.len()), 1)
}

main! : List(Str) => Try({}, _)
main! = |args| {
	count = U64.from_str(args.first()?)?
	pages = random_web(42)
	for home in 0..<count {
		{ ranks, steps } = converge(pages, home * 37)
		scored = List.map2(pages, ranks, |page, rank| { title: page.title, score: (rank * 1e9).round_to_i64_try() ?? 0 })
		top = scored.sort_by(|entry| -entry.score).take_first(3).map(|entry| "${entry.title} (${entry.score.to_str()})")
		echo!("${steps.to_str()} steps: ${Str.join_with(top, ", ")}\n")
	}
	Ok({})
}
