// Simulates jobs that queue at the stations of a factory, with events in a leftist heap.

use std::collections::VecDeque;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

const STATION_COUNT: usize = 64;

struct Job {
    created: u64,
    steps_left: u64,
}

enum Action {
    Arrive(usize, Job),
    Finish(usize, Job),
    Release,
}

struct Event {
    time: u64,
    action: Action,
}

#[derive(Default)]
struct Station {
    busy: bool,
    waiting: VecDeque<Job>,
    served: u64,
}

struct Node {
    rank: u64,
    event: Event,
    left: Agenda,
    right: Agenda,
}

type Agenda = Option<Box<Node>>;

fn rank(agenda: &Agenda) -> u64 {
    agenda.as_ref().map_or(0, |node| node.rank)
}

fn merge(one: Agenda, other: Agenda) -> Agenda {
    match (one, other) {
        (None, rest) | (rest, None) => rest,
        (Some(mut a), Some(mut b)) => {
            let mut top = if a.event.time <= b.event.time {
                a.right = merge(a.right.take(), Some(b));
                a
            } else {
                b.right = merge(Some(a), b.right.take());
                b
            };
            if rank(&top.left) < rank(&top.right) {
                std::mem::swap(&mut top.left, &mut top.right);
            }
            top.rank = rank(&top.right) + 1;
            Some(top)
        }
    }
}

struct Factory {
    agenda: Agenda,
    stations: Vec<Station>,
    seed: u64,
    finished: u64,
    total_time: u64,
}

impl Factory {
    fn schedule(&mut self, time: u64, action: Action) {
        let node = Node { rank: 1, event: Event { time, action }, left: None, right: None };
        self.agenda = merge(self.agenda.take(), Some(Box::new(node)));
    }

    fn pop(&mut self) -> Option<Event> {
        let node = self.agenda.take()?;
        self.agenda = merge(node.left, node.right);
        Some(node.event)
    }

    fn handle(&mut self, Event { time, action }: Event) {
        self.seed = next_seed(self.seed);
        let roll = self.seed;
        let done_at = time + 100 + roll % 701;
        match action {
            Action::Release => {
                self.schedule(time + 1 + roll % 79, Action::Release);
                self.schedule(time, Action::Arrive(roll as usize % STATION_COUNT, Job { created: time, steps_left: 4 }));
            }
            Action::Arrive(at, job) => {
                let station = &mut self.stations[at];
                if station.busy {
                    station.waiting.push_back(job);
                } else {
                    station.busy = true;
                    self.schedule(done_at, Action::Finish(at, job));
                }
            }
            Action::Finish(at, job) => {
                let station = &mut self.stations[at];
                let next = station.waiting.pop_front();
                station.busy = next.is_some();
                station.served += 1;
                if let Some(waiter) = next {
                    self.schedule(done_at, Action::Finish(at, waiter));
                }
                if job.steps_left == 0 {
                    self.finished += 1;
                    self.total_time += time - job.created;
                } else {
                    self.schedule(time + 50, Action::Arrive(roll as usize % STATION_COUNT, Job { steps_left: job.steps_left - 1, ..job }));
                }
            }
        }
    }
}

fn main() {
    let thousands: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let stations = (0..STATION_COUNT).map(|_| Station::default()).collect();
    let mut factory = Factory { agenda: None, stations, seed: 42, finished: 0, total_time: 0 };
    factory.schedule(0, Action::Release);
    while factory.finished < thousands * 1000 {
        let event = factory.pop().expect("an event");
        factory.handle(event);
    }
    println!("checksum {}", factory.stations.iter().fold(factory.total_time, |hash, station| mix(hash, station.served)));
}
