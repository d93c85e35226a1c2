//! How a timed program talks to bench/run. Its argument is the size of the inputs. For each line `CALL REPEATS` that it
//! reads, it prints `NANOSECONDS CHECKSUM`.

use std::time::Instant;

pub fn size() -> usize {
    std::env::args().nth(1).and_then(|size| size.parse().ok()).expect("the argument is a size")
}

pub fn serve(mut run: impl FnMut(usize, u64) -> u64) {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let request = line.split_once(' ').and_then(|(call, repeats)| call.parse().ok().zip(repeats.parse().ok()));
        let (call, repeats) = request.expect("a request is two numbers");
        let start = Instant::now();
        let checksum = run(call, repeats);
        println!("{} {checksum}", start.elapsed().as_nanos());
    }
}
