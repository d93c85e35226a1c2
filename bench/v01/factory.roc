# Simulates jobs that queue at the stations of a factory, with events in a leftist heap.

next_seed : U64 -> U64
next_seed = |seed| seed * 48_271 % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| hash.times_wrap(1_000_003).plus_wrap(value)

Job : { created : U64, steps_left : U64 }

Event : { time : U64, action : [Arrive(U64, Job), Finish(U64, Job), Release] }

Station : { busy : Bool, waiting : List(Job), served : U64 }

Agenda := [Empty, Node(U64, Event, Agenda, Agenda)].{
	rank : Agenda -> U64
	rank = |agenda|
		match agenda {
			Empty => 0
			Node(depth, _, _, _) => depth
		}

	merge : Agenda, Agenda -> Agenda
	merge = |one, other|
		match (one, other) {
			(Empty, rest) | (rest, Empty) => rest
			(Node(_, a, a_left, a_right), Node(_, b, b_left, b_right)) =>
				if a.time <= b.time balanced(a, a_left, a_right.merge(other)) else balanced(b, b_left, one.merge(b_right))
		}

	push : Agenda, Event -> Agenda
	push = |agenda, event| agenda.merge(Node(1, event, Empty, Empty))

	pop : Agenda -> Try((Event, Agenda), [NoEvents])
	pop = |agenda|
		match agenda {
			Empty => Err(NoEvents)
			Node(_, event, left, right) => Ok((event, left.merge(right)))
		}
}

balanced : Event, Agenda, Agenda -> Agenda
balanced = |event, a, b| if a.rank() >= b.rank() Node(b.rank() + 1, event, a, b) else Node(a.rank() + 1, event, b, a)

station_count : U64
station_count = 64

Factory := { agenda : Agenda, stations : List(Station), seed : U64, finished : U64, total_time : U64 }.{
	schedule : Factory, U64, [Arrive(U64, Job), Finish(U64, Job), Release] -> Factory
	schedule = |factory, time, action| { ..factory, agenda: factory.agenda.push({ time, action }) }

	handle : Factory, Event -> Try(Factory, [OutOfBounds])
	handle = |before, { time, action }| {
		roll = next_seed(before.seed)
		factory = { ..before, seed: roll }
		done_at = time + 100 + roll % 701
		match action {
			Release => Ok(factory.schedule(time + 1 + roll % 79, Release).schedule(time, Arrive(roll % station_count, { created: time, steps_left: 4 })))
			Arrive(at, job) =>
				if factory.stations.get(at)?.busy {
					Ok({ ..factory, stations: factory.stations.update(at, |station| { ..station, waiting: station.waiting.append(job) })? })
				} else {
					started = { ..factory, stations: factory.stations.update(at, |station| { ..station, busy: True })? }
					Ok(started.schedule(done_at, Finish(at, job)))
				}
			Finish(at, job) => {
				next = factory.stations.get(at)?.waiting.first()
				stations = factory.stations.update(at, |station| { busy: next.is_ok(), waiting: station.waiting.drop_first(1), served: station.served + 1 })?
				freed = { ..factory, stations }
				resumed = match next {
					Ok(waiter) => freed.schedule(done_at, Finish(at, waiter))
					Err(_) => freed
				}
				if job.steps_left == 0 {
					Ok({ ..resumed, finished: resumed.finished + 1, total_time: resumed.total_time + time - job.created })
				} else {
					Ok(resumed.schedule(time + 50, Arrive(roll % station_count, { ..job, steps_left: job.steps_left - 1 })))
				}
			}
		}
	}
}

main! : List(Str) => Try({}, _)
main! = |args| {
	thousands = U64.from_str(args.first()?)?
	stations = List.repeat({ busy: False, waiting: [], served: 0 }, station_count)
	var $factory = Factory.{ agenda: Empty, stations, seed: 42, finished: 0, total_time: 0 }.schedule(0, Release)
	while $factory.finished < thousands * 1000 {
		(event, agenda) = $factory.agenda.pop()?
		$factory = Factory.handle({ ..$factory, agenda }, event)?
	}
	checksum = $factory.stations.fold($factory.total_time, |hash, station| mix(hash, station.served))
	echo!("checksum ${checksum.to_str()}\n")
	Ok({})
}
