// Counts the pancake flips that sort the top of every permutation, visiting them in lexicographic order.

fn count_flips(stack: &mut [u8]) -> u64 {
    let mut flips = 0;
    while stack[0] != 0 {
        let top = usize::from(stack[0]);
        stack[..=top].reverse();
        flips += 1;
    }
    flips
}

fn next_permutation(items: &mut [u8]) -> Option<()> {
    let position = items.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = items.iter().rposition(|&item| item > items[position])?;
    items.swap(position, successor);
    items[position + 1..].reverse();
    Some(())
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let mut items: Vec<u8> = (0..read_size() as u8).collect();
    let mut stack = items.clone();
    let (mut visited, mut most, mut checksum) = (0u64, 0, 0i64);
    loop {
        stack.copy_from_slice(&items);
        let flips = count_flips(&mut stack);
        most = most.max(flips);
        checksum += if visited % 2 == 0 { flips as i64 } else { -(flips as i64) };
        visited += 1;
        if next_permutation(&mut items).is_none() {
            break;
        }
    }
    println!("visited {visited} most {most} checksum {checksum}");
}
