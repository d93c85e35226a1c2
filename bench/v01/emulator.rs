// An 8-bit CPU whose state is one large record, threaded through Result.

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

#[derive(Default)]
struct Cpu {
    a: u8,
    x: u8,
    y: u8,
    pc: u16,
    zero: bool,
    carry: bool,
    negative: bool,
    memory: Vec<u8>,
    stack: Vec<u16>,
    output: Vec<u8>,
    name: String,
    cycles: u64,
    reads: u64,
    writes: u64,
    branches: u64,
}
#[derive(Debug)]
#[allow(dead_code)]
enum Fault {
    BadAddress(u16),
    BadOpcode(u8),
    StackEmpty,
}
impl Cpu {
    fn read(&mut self, address: u16) -> Result<u8, Fault> {
        let byte = *self.memory.get(usize::from(address)).ok_or(Fault::BadAddress(address))?;
        self.reads += 1;
        self.cycles += 1;
        Ok(byte)
    }
    fn write(&mut self, address: u16, byte: u8) -> Result<(), Fault> {
        *self.memory.get_mut(usize::from(address)).ok_or(Fault::BadAddress(address))? = byte;
        self.writes += 1;
        self.cycles += 1;
        Ok(())
    }
    fn fetch(&mut self) -> Result<u8, Fault> {
        self.pc += 1;
        self.read(self.pc - 1)
    }
    fn fetch_word(&mut self) -> Result<u16, Fault> {
        Ok(u16::from_le_bytes([self.fetch()?, self.fetch()?]))
    }
    fn indexed(&mut self) -> Result<u16, Fault> {
        Ok(self.fetch_word()? + u16::from(self.x))
    }
    fn load_indexed(&mut self) -> Result<u8, Fault> {
        let address = self.indexed()?;
        self.read(address)
    }
    fn flagged(&mut self, value: u8) -> u8 {
        self.zero = value == 0;
        self.negative = value >= 128;
        value
    }
    fn branch(&mut self, taken: bool) -> Result<(), Fault> {
        let target = self.fetch_word()?;
        if taken {
            self.pc = target;
            self.branches += 1;
        }
        Ok(())
    }
    fn step(&mut self) -> Result<(), Fault> {
        match self.fetch()? {
            1 => {
                let byte = self.load_indexed()?;
                self.a = self.flagged(byte);
            }
            2 => {
                let address = self.indexed()?;
                self.write(address, self.a)?;
            }
            3 => {
                let sum = u16::from(self.load_indexed()?) + u16::from(self.a) + u16::from(self.carry);
                self.carry = sum > 255;
                self.a = self.flagged(sum as u8);
            }
            4 => {
                let byte = self.fetch()?;
                self.a = self.flagged(self.a ^ byte);
            }
            5 => self.x = self.flagged(self.x.wrapping_add(1)),
            6 => self.y = self.flagged(self.y.wrapping_add(1)),
            7 => self.branch(!self.zero)?,
            8 => self.branch(self.negative)?,
            9 => self.branch(true)?,
            10 => {
                let target = self.fetch_word()?;
                self.stack.push(self.pc);
                self.pc = target;
            }
            11 => self.pc = self.stack.pop().ok_or(Fault::StackEmpty)?,
            12 => self.output.push(self.a),
            opcode => return Err(Fault::BadOpcode(opcode)),
        }
        Ok(())
    }
}
fn main() {
    let limit = read_size();
    let mut memory = vec![1, 0, 1, 10, 18, 0, 2, 0, 1, 5, 7, 0, 0, 12, 6, 9, 0, 0, 3, 0, 2, 4, 0x5A, 8, 27, 0, 6, 11];
    memory.extend(generate(4096, 42, |r| r as u8));
    let mut cpu = Cpu { memory, name: "cpu".into(), ..Cpu::default() };
    while cpu.cycles < limit {
        cpu.step().unwrap();
    }
    let hash = cpu
        .output
        .iter()
        .fold(cpu.reads + cpu.writes + cpu.branches + u64::from(cpu.y), |h, &byte| mix(h, byte.into()));
    println!("{} {hash}", cpu.name);
}
