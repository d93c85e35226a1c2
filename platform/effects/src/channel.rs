//! The buffered reading that file readers and sockets share, and the unbuffered writing of sockets.
//!
//! Bytes leave the buffer only when a read succeeds, so one that times out loses nothing. Timeouts are in nanoseconds.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::os::fd::OwnedFd;

use crate::Outcome;
use crate::files::Bytes;
use crate::outcome::{Refusal, answer, answer_waiting, resource};
use crate::waiting::Deadline;
use roc_runtime::abi::RawList;
use roc_runtime::{Console, Out, caught, exports};

const DEFAULT_READ_SIZE: usize = 64 << 10;
const LARGEST_READ_SIZE: usize = 16 << 20;

pub(crate) struct Channel {
    file: File,
    read_size: usize,
    /// Its reads fail while a caught signal is pending. Those of a file do only if they have to wait.
    is_socket: bool,
    /// The unread bytes are those from `start` to `end`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The delimiter of a record that was too long, whose rest the next read throws away.
    overlong: Option<u8>,
}

impl Channel {
    /// A `read_size` of zero is the default one.
    pub fn new(file: File, read_size: usize) -> Channel {
        let read_size = if read_size == 0 { DEFAULT_READ_SIZE } else { read_size.min(LARGEST_READ_SIZE) };
        Channel { file, read_size, is_socket: false, buffer: Vec::new(), start: 0, end: 0, overlong: None }
    }

    /// The socket must not block.
    pub fn of_socket(socket: impl Into<OwnedFd>) -> Channel {
        Channel { is_socket: true, ..Channel::new(socket.into().into(), 0) }
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn take(&mut self, count: usize) -> Bytes {
        self.start += count;
        self.buffer[self.start - count..self.start].into()
    }

    /// Reads once more. Gives `false` at the end of the input.
    fn fill(&mut self, deadline: Deadline) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.buffer.resize(self.buffer.len().max(self.end + self.read_size), 0);
        let room = &mut self.buffer[self.end..][..self.read_size];
        let count = deadline.retry(&self.file, libc::POLLIN, |mut file| file.read(room))?;
        self.end += count;
        Ok(count > 0)
    }

    /// For a read that may need many: a peer that never pauses must not outlast the deadline.
    fn fill_again(&mut self, deadline: Deadline) -> io::Result<bool> {
        if deadline.has_passed() { Err(ErrorKind::TimedOut.into()) } else { self.fill(deadline) }
    }

    fn skip_overlong(&mut self, deadline: Deadline) -> io::Result<()> {
        while let Some(delimiter) = self.overlong {
            let found = memchr::memchr(delimiter, self.unread());
            self.start = found.map_or(self.end, |index| self.start + index + 1);
            if found.is_some() || !self.fill_again(deadline)? {
                self.overlong = None;
            }
        }
        Ok(())
    }

    fn read_until(&mut self, delimiter: u8, limit: usize, deadline: Deadline) -> io::Result<Bytes> {
        let mut searched = 0;
        loop {
            let found = memchr::memchr(delimiter, &self.unread()[searched..]);
            searched = found.map_or(self.unread().len(), |index| searched + index + 1);
            if searched > limit {
                self.overlong = Some(delimiter);
                return Err(io::Error::other(Refusal::ReadLimitExceeded));
            }
            if found.is_some() || !self.fill_again(deadline)? {
                return Ok(self.take(searched));
            }
        }
    }
}

/// Runs a read. One that `is_at_hand` says may wait flushes standard output first.
fn read(
    console: &mut Console,
    handle: &RawList,
    timeout: u64,
    is_at_hand: impl FnOnce(&[u8]) -> bool,
    action: impl FnOnce(&mut Channel, Deadline) -> io::Result<Bytes>,
) -> io::Result<Bytes> {
    let channel = resource::<Channel>(console, handle)?;
    if channel.is_socket {
        caught::check()?;
    }
    if channel.overlong.is_some() || !is_at_hand(channel.unread()) {
        console.flush_quietly();
    }
    let (channel, deadline) = (resource::<Channel>(console, handle)?, Deadline::after(timeout));
    channel.skip_overlong(deadline)?;
    action(channel, deadline)
}

exports! {
    /// Empty at the end of the input.
    pub extern "C" fn roc_fx_channel_read_up_to(out: Out<Outcome<Bytes>>, handle: &RawList, most: usize, timeout: u64) {
        answer(out, |console| {
            read(console, handle, timeout, |unread| !unread.is_empty(), |channel, deadline| {
                if most > 0 && channel.unread().is_empty() {
                    channel.fill(deadline)?;
                }
                Ok(channel.take(most.min(channel.unread().len())))
            })
        });
    }

    /// Empty if the input ends first, and then its bytes stay unread.
    pub extern "C" fn roc_fx_channel_read_exactly(out: Out<Outcome<Bytes>>, handle: &RawList, count: usize, timeout: u64) {
        answer(out, |console| {
            read(console, handle, timeout, |unread| unread.len() >= count, |channel, deadline| {
                while channel.unread().len() < count {
                    if !channel.fill_again(deadline)? {
                        return Ok(Bytes::new());
                    }
                }
                Ok(channel.take(count))
            })
        });
    }

    /// With the delimiter, unless the input ends first.
    pub extern "C" fn roc_fx_channel_read_until(
        out: Out<Outcome<Bytes>>,
        handle: &RawList,
        delimiter: u8,
        limit: usize,
        timeout: u64,
    ) {
        answer(out, |console| {
            let is_at_hand = |unread: &[u8]| unread.contains(&delimiter);
            read(console, handle, timeout, is_at_hand, |channel, deadline| channel.read_until(delimiter, limit, deadline))
        });
    }

    /// From the start (0), the next unread byte (1) or the end (2). Only the first takes `offset` as unsigned.
    pub extern "C" fn roc_fx_channel_seek(out: Out<Outcome<u64>>, handle: &RawList, origin: u8, offset: i64) {
        answer(out, |console| {
            let channel = resource::<Channel>(console, handle)?;
            let ahead = channel.unread().len() as u64;
            let position = channel.file.seek(match origin {
                0 => SeekFrom::Start(offset.cast_unsigned()),
                1 if offset == 0 => return Ok(channel.file.stream_position()?.saturating_sub(ahead)),
                1 => SeekFrom::Current(offset.saturating_sub_unsigned(ahead)),
                _ => SeekFrom::End(offset),
            })?;
            channel.start = channel.end;
            Ok(position)
        });
    }

    pub extern "C" fn roc_fx_channel_write(out: Out<Outcome<()>>, handle: &RawList, content: &Bytes, timeout: u64) {
        answer_waiting(out, |console| {
            console.flush_quietly();
            let (channel, deadline) = (resource::<Channel>(console, handle)?, Deadline::after(timeout));
            let mut rest = &content[..];
            while !rest.is_empty() {
                rest = &rest[deadline.retry(&channel.file, libc::POLLOUT, |mut file| file.write(rest))?..];
            }
            Ok(())
        });
    }
}
