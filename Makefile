EXAMPLE ?= examples/hello.roc
TARGET := $(or $(CARGO_TARGET_DIR),target)
ROC := $(TARGET)/release/roc

.PHONY: build run test lint bench check-registry dist setup

## An optimised compiler, at target/release/roc.
build: setup
	cargo build --release --locked -p roc_cli

## Runs an example. Choose another with EXAMPLE=FILE, and give it ARGS="...".
run: build
	$(ROC) run $(EXAMPLE) $(ARGS)

test:
	@tools/setup test
	cargo test --workspace --locked

lint: setup
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings

## Times the benchmarks beside their twins in Rust and OCaml.
bench: build
	@tools/setup bench
	cargo build --release --locked -p roc_cli -p roc_driver --example engine_calls
	bench/run --roc $(ROC) $(ARGS)

## Sees that each slip in the table of builtins fails the build, and that the guide's additions work.
check-registry: setup
	cargo run --quiet --locked -p check_registry

## An archive of the compiler, its manual and shell completions, in target/dist.
dist: build
	tools/dist $(ROC) $(TARGET)/dist

setup:
	@tools/setup
