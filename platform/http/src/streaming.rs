//! An exchange that the program does not wait for, and whose body it reads a piece at a time.
//!
//! ureq blocks, so each request has a thread, which reads ahead by two chunks. Roc follows the redirects, and does so
//! from the first request each time that it is asked, so the head of each response is kept.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use roc_runtime::caught;
use ureq::{Agent, Body, http};

use crate::transfer::{Failure, Head, new_agent, send};

const LARGEST_CHUNK: usize = 64 << 10;

/// An empty one is the end of the body.
type Chunk = Result<Vec<u8>, Failure>;

#[derive(Default)]
pub(crate) struct Exchange {
    /// One for each request that has been answered, or has failed.
    heads: Vec<Result<Head, Failure>>,
    started: usize,
    /// That of the latest request.
    worker: Option<Worker>,
    unread: Vec<u8>,
    ending: Option<Result<(), Failure>>,
}

struct Worker {
    agent: Agent,
    start: Instant,
    head: Receiver<Result<Head, Failure>>,
    chunks: Receiver<Chunk>,
}

impl Drop for Worker {
    fn drop(&mut self) {
        // This closes the connection, and so wakes a thread that is reading from it.
        self.agent.clone().shutdown();
    }
}

fn pass_on(body: Body, chunks: &SyncSender<Chunk>) {
    let (mut reader, mut buffer) = (body.into_reader(), vec![0; LARGEST_CHUNK]);
    loop {
        let chunk = match reader.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => count.map(|count| buffer[..count].to_vec()).map_err(Failure::in_body),
        };
        let has_more = chunk.as_ref().is_ok_and(|bytes| !bytes.is_empty());
        if chunks.send(chunk).is_err() || !has_more {
            return;
        }
    }
}

impl Exchange {
    /// Starts the request of this index, unless it has been started. It drops the body of the one before.
    pub fn start(&mut self, index: usize, request: http::request::Builder, body: &[u8], timeout_ms: u64) {
        if index < self.started {
            return;
        }
        self.started += 1;
        let ((head_sender, head), (chunk_sender, chunks)) = (mpsc::channel(), mpsc::sync_channel(1));
        let (agent, body) = (new_agent(), body.to_vec());
        self.worker = Some(Worker { agent: agent.clone(), start: Instant::now(), head, chunks });
        let work = move || match send(&agent, request, &body, timeout_ms) {
            Ok((head, body)) => drop(head_sender.send(Ok(head)).map(|()| pass_on(body, &chunk_sender))),
            Err(failure) => drop(head_sender.send(Err(failure))),
        };
        if let Err(error) = std::thread::Builder::new().spawn(work) {
            self.heads.push(Err(Failure::Other(error.to_string())));
        }
    }

    /// Waits no longer than `patience`. The request fails if the head is not in by `idle` after its start.
    pub fn head(&mut self, index: usize, idle: Duration, patience: Duration) -> Result<&Head, Failure> {
        if let Some(worker) = self.worker.as_ref().filter(|_| index == self.heads.len()) {
            let left = idle.saturating_sub(worker.start.elapsed());
            let head = match caught::receive(&worker.head, left.min(patience))? {
                Ok(head) => head,
                Err(RecvTimeoutError::Timeout) if patience < left => return Err(Failure::NotReady),
                Err(RecvTimeoutError::Timeout) => Err(Failure::Timeout),
                Err(RecvTimeoutError::Disconnected) => Err(Failure::Network),
            };
            self.worker.take_if(|_| head.is_err());
            self.heads.push(head);
        }
        self.heads.get(index).ok_or(Failure::Closed)?.as_ref().map_err(Failure::clone)
    }

    /// Adds a chunk to what is unread. Gives `false` at the end of the body.
    fn fill(&mut self, idle: Duration) -> Result<bool, Failure> {
        if let Some(ending) = &self.ending {
            return ending.clone().map(|()| false);
        }
        match caught::receive(&self.worker.as_ref().ok_or(Failure::Closed)?.chunks, idle)? {
            Ok(Ok(bytes)) if !bytes.is_empty() => self.unread.extend(bytes),
            Ok(last) => self.ending = Some(last.map(drop)),
            Err(RecvTimeoutError::Timeout) => return Err(Failure::Timeout),
            Err(RecvTimeoutError::Disconnected) => self.ending = Some(Err(Failure::BadBody)),
        }
        Ok(true)
    }

    pub fn read_chunk(&mut self, idle: Duration) -> Chunk {
        while self.unread.is_empty() && self.fill(idle)? {}
        Ok(self.unread.drain(..self.unread.len().min(LARGEST_CHUNK)).collect())
    }

    /// A failure leaves all of it unread.
    pub fn read_to_end(&mut self, idle: Duration, limit: usize) -> Result<Vec<u8>, Failure> {
        while self.unread.len() <= limit {
            if !self.fill(idle)? {
                return Ok(std::mem::take(&mut self.unread));
            }
        }
        Err(Failure::TooLong)
    }
}
