// Matches limit orders in a book of sorted price levels, each with a queue of resting orders.

use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq)]
enum Side { Buy, Sell }

struct Order { id: u64, side: Side, price: u64, quantity: u64 }

struct Resting { id: u64, quantity: u64 }

struct Level { price: u64, queue: VecDeque<Resting> }

struct Trade { maker: u64, price: u64, quantity: u64 }

#[derive(Default)]
struct Book { bids: Vec<Level>, asks: Vec<Level> }

impl Order {
    fn reaches(&self, price: u64) -> bool {
        if self.side == Side::Buy { self.price >= price } else { self.price <= price }
    }
}

impl Book {
    fn submit(&mut self, mut order: Order) -> Vec<Trade> {
        let (own, opposite) = match order.side {
            Side::Buy => (&mut self.bids, &mut self.asks),
            Side::Sell => (&mut self.asks, &mut self.bids),
        };
        let mut trades = Vec::new();
        while order.quantity > 0 {
            let Some(level) = opposite.last_mut().filter(|level| order.reaches(level.price)) else { break };
            let maker = &mut level.queue[0];
            let quantity = maker.quantity.min(order.quantity);
            order.quantity -= quantity;
            maker.quantity -= quantity;
            trades.push(Trade { maker: maker.id, price: level.price, quantity });
            if maker.quantity == 0 {
                level.queue.pop_front();
            }
            if level.queue.is_empty() {
                opposite.pop();
            }
        }
        if order.quantity > 0 {
            let resting = Resting { id: order.id, quantity: order.quantity };
            match own.iter().rposition(|level| order.reaches(level.price)) {
                Some(index) if own[index].price == order.price => own[index].queue.push_back(resting),
                found => own.insert(found.map_or(0, |index| index + 1), Level { price: order.price, queue: VecDeque::from([resting]) }),
            }
        }
        trades
    }

    fn cancel(&mut self, order: Order) {
        let levels = if order.side == Side::Buy { &mut self.bids } else { &mut self.asks };
        if let Some(index) = levels.iter().rposition(|level| level.price == order.price) {
            levels[index].queue.retain(|resting| resting.id != order.id);
            if levels[index].queue.is_empty() {
                levels.remove(index);
            }
        }
    }
}

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn order_number(id: u64) -> Order {
    let first = next_seed(id);
    let roll = first * first % 1_000_000_007;
    let side = if roll % 2 == 0 { Side::Buy } else { Side::Sell };
    let offset = roll / 2 % 40;
    Order { id, side, price: if side == Side::Buy { 1008 - offset } else { 992 + offset }, quantity: 1 + roll / 80 % 100 }
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let mut book = Book::default();
    let (mut turnover, mut makers) = (0, 0);
    for id in 1..=read_size() {
        for trade in book.submit(order_number(id)) {
            turnover += trade.price * trade.quantity;
            makers += trade.maker;
        }
        if id > 1000 {
            book.cancel(order_number(id - 1000));
        }
    }
    println!("turnover {turnover} makers {makers} levels {}", book.bids.len() + book.asks.len());
}
