// Applies transactions to a bank's accounts, keeping the old state whenever one is refused.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
struct MulHasher(u64);

impl Hasher for MulHasher {
    fn write(&mut self, bytes: &[u8]) {
        let mut chunks = bytes.chunks_exact(8);
        for chunk in &mut chunks {
            self.write_u64(u64::from_le_bytes(chunk.try_into().unwrap()));
        }
        self.write_u64(chunks.remainder().iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Map<K, V> = HashMap<K, V, BuildHasherDefault<MulHasher>>;

const ACCOUNT_COUNT: u64 = 500;

struct Account { owner: String, balance: i64, frozen: bool, history: Vec<i64> }

struct Bank { accounts: Map<u64, Account>, fees: i64, refused: u64 }

enum Transaction { Deposit(u64, i64), Withdraw(u64, i64), Transfer { from: u64, to: u64, amount: i64 }, SetFrozen(u64, bool), Statement(u64) }

#[allow(dead_code)]
enum Problem { NoSuchAccount(u64), Frozen(u64), InsufficientFunds(i64) }

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_transaction(roll: u64) -> Transaction {
    let id = roll / 100 % (ACCOUNT_COUNT + 5);
    let other = next_seed(roll);
    let amount = (other % 20_000) as i64;
    match roll % 100 {
        0 => Transaction::SetFrozen(id, other % 10 == 0),
        1..=4 => Transaction::Statement(id),
        5..=34 => Transaction::Deposit(id, amount),
        35..=64 => Transaction::Withdraw(id, amount),
        _ => Transaction::Transfer { from: id, to: other / 7 % ACCOUNT_COUNT, amount },
    }
}

impl Bank {
    fn find(&mut self, id: u64) -> Result<&mut Account, Problem> {
        self.accounts.get_mut(&id).ok_or(Problem::NoSuchAccount(id))
    }

    fn check(&mut self, id: u64, change: i64) -> Result<(), Problem> {
        let account = self.find(id)?;
        if account.frozen {
            Err(Problem::Frozen(id))
        } else if account.balance + change < 0 {
            Err(Problem::InsufficientFunds(-(account.balance + change)))
        } else {
            Ok(())
        }
    }

    fn post(&mut self, id: u64, change: i64) {
        if let Some(account) = self.accounts.get_mut(&id) {
            account.balance += change;
            account.history.push(change);
        }
    }

    fn apply(&mut self, transaction: Transaction) -> Result<(), Problem> {
        match transaction {
            Transaction::Deposit(id, amount) => {
                self.check(id, amount)?;
                self.post(id, amount);
            }
            Transaction::Withdraw(id, amount) => {
                self.check(id, -amount)?;
                self.post(id, -amount);
            }
            Transaction::Transfer { from, to, amount } => {
                let fee = 1 + amount / 200;
                self.check(from, -(amount + fee))?;
                self.check(to, amount)?;
                self.fees += fee;
                self.post(from, -(amount + fee));
                self.post(to, amount);
            }
            Transaction::SetFrozen(id, frozen) => self.find(id)?.frozen = frozen,
            Transaction::Statement(id) => {
                let withdrawals = self.find(id)?.history.drain(..).filter(|&change| change < 0).count();
                self.fees += withdrawals as i64;
            }
        }
        Ok(())
    }
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let open = |id| (id, Account { owner: format!("Customer {id}"), balance: 50_000, frozen: false, history: Vec::new() });
    let mut bank = Bank { accounts: (0..ACCOUNT_COUNT).map(open).collect(), fees: 0, refused: 0 };
    let mut seed = 42;
    for _ in 0..read_size() {
        if bank.apply(random_transaction(seed)).is_err() {
            bank.refused += 1;
        }
        seed = next_seed(next_seed(seed));
    }
    let richest = bank.accounts.values().max_by_key(|account| account.balance).unwrap();
    println!("fees {} refused {}", bank.fees, bank.refused);
    println!("richest {} with {}", richest.owner, richest.balance);
}
