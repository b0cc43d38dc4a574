# The goals that check the program. The Makefile includes this file.

.PHONY: check test suite units lint sanitize sweep fuzz golden bench wide test-aarch64

UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c)) tests/fuzz/targets.c
ALL_C := $(SOURCES) $(sort $(wildcard tests/*/*.c))
ALL_HEADERS := $(wildcard src/*/*.h src/*/*/*.h tests/*/*.h)
PYTEST = $(PYTHON) -m pytest -q -n auto -rs -p no:cacheprovider

# A few tests compare with constants that do not fit -Wconversion's taste.
$(BUILD)/tests/%.o: WARNINGS = -Wall -Wextra

$(BUILD)/units: $(UNIT_SOURCES:%.c=$(BUILD)/%.o) $(CORE)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -lcmocka -o $@

$(BUILD)/faults.so: tests/faults/faults.c $(BUILD)/cflags
	@$(CC) $(LANGUAGE) -O1 -shared -fPIC $< -ldl -o $@

units: $(BUILD)/units
	$(RUNNER) $(BUILD)/units

PAGE_TOOLS = tests/page/node_modules

$(PAGE_TOOLS)/.package-lock.json: tests/page/package-lock.json | $(AFTER_SETUP)
	cd tests/page && npm ci --ignore-scripts --no-audit --no-fund

test: $(PAGE_TOOLS)/.package-lock.json | $(AFTER_SETUP)
	$(MAKE) BUILD=build/checked BINARY=build/checked/lifegif ASSERTIONS= suite

# For the edit loop: the quickest tests, which need no browser and no Node.
QUICK_TESTS = units plans events config patterns boards looks layout marks text warnings colorings csv selections

check: | $(AFTER_SETUP)
	$(MAKE) BUILD=build/checked BINARY=build/checked/lifegif ASSERTIONS= suite TESTS='-m "not bulk"' \
		TEST_FILES='$(wildcard $(QUICK_TESTS:%=tests/test_%.py) $(QUICK_TESTS:%=tests/*/test_%.py))'

TEST_FILES ?= tests

# pytest runs the unit tests too, one by one, so that there is one count.
suite: $(BINARY) $(BUILD)/units $(if $(filter Linux,$(shell uname)),$(BUILD)/faults.so)
	LIFEGIF=$(BINARY) LIFEGIF_BUILD=$(BUILD) $(PYTEST) $(TEST_FILES) $(TESTS)

lint: $(OBJECTS) $(PAGE_TOOLS)/.package-lock.json
	clang-format --dry-run --Werror $(ALL_C) $(ALL_HEADERS)
	sh scripts/check_layers.sh
	sh scripts/check_circles.sh $(OBJECTS)
	for compiler in gcc clang; do \
		$$compiler $(LANGUAGE) $(WARNINGS) -Werror $$(cat $(BUILD)/cflags) -fsyntax-only $(SOURCES) || exit; \
	done
	printf '%s\n' $(ALL_C) | xargs -P 2 -I FILE clang-tidy --quiet FILE -- $(LANGUAGE) $$(cat $(BUILD)/cflags) 2>&1 \
		> $(BUILD)/tidy.txt || { cat $(BUILD)/tidy.txt; exit 1; }
	$(PAGE_TOOLS)/.bin/eslint --config tests/page/eslint.config.mjs src/gallery/page tests/page/*.mjs
	$(PAGE_TOOLS)/.bin/tsc --project tests/page
	shellcheck scripts/*.sh .ci/run
	shellcheck --shell=bash src/cli/completions.bash
	$(PYTHON) -m flake8 --extend-exclude node_modules bench tests python setup.py
	$(PYTHON) -m mypy --strict --ignore-missing-imports --allow-untyped-calls --cache-dir $(BUILD)/mypy bench
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy python/lifegif
	$(PYTHON) -m mypy --disallow-untyped-defs --ignore-missing-imports --cache-dir $(BUILD)/mypy setup.py

# A line that calls this begins with +, so that it shares the jobs of make -j.
SANITIZED = $(MAKE) CC=clang BUILD=build/$(1) BINARY=build/$(1)/lifegif ASSERTIONS= \
	CFLAGS='-O1 -g -fsanitize=$(2) -fno-sanitize-recover=all'

sanitize: | $(AFTER_SETUP)
	+LIFEGIF_SANITIZED=1 $(call SANITIZED,asan,address$(COMMA)undefined) suite TESTS='-m "not bulk"'
	+LIFEGIF_SANITIZED=1 TSAN_OPTIONS='suppressions="$(CURDIR)/tests/thread-sanitizer.supp"' \
		$(call SANITIZED,tsan,thread) suite TESTS='-m "threads and not bulk"'

COMMA := ,
SWEEP_JOBS ?= 2000
SWEEP_SEED ?= 0

sweep: | $(AFTER_SETUP)
	+$(call SANITIZED,asan,address$(COMMA)undefined) build/asan/lifegif
	$(PYTHON) tests/sweep/run.py build/asan/lifegif $(SWEEP_JOBS) $(SWEEP_SEED)

FUZZ_SECONDS ?= 300
FUZZ_TARGETS ?= $(notdir $(wildcard tests/fuzz/cases/*))
FUZZ_JOBS ?= 2

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/libfuzzer.o $(BUILD)/tests/fuzz/targets.o $(CORE)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LIBRARIES) -o $@

# What a target finds lands in its folder of cases, which the unit tests replay.
fuzz: | $(AFTER_SETUP)
	+$(call SANITIZED,fuzz,address$(COMMA)undefined$(COMMA)fuzzer-no-link) build/fuzz/fuzzer
	printf '%s\n' $(FUZZ_TARGETS) | xargs -P $(FUZZ_JOBS) -I NAME sh -c 'mkdir -p build/fuzz/corpus/NAME; \
		FUZZ_TARGET=NAME build/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 \
		-artifact_prefix=tests/fuzz/cases/NAME/ build/fuzz/corpus/NAME tests/fuzz/cases/NAME 2> build/fuzz/NAME.log; \
		status=$$?; echo "NAME: $$(tail -n 1 build/fuzz/NAME.log)"; exit $$status'

golden: $(BINARY)
	$(PYTHON) tests/golden/record.py $(BINARY)

bench: $(BINARY)
	$(PYTHON) bench/run.py $(PARTS)

wide: $(BINARY)
	$(PYTHON) bench/wide.py 300 $(SWEEP_SEED)

# The portable kernels and the LZW on another processor. Debian's arm64 libraries must be installed.
test-aarch64: | $(AFTER_SETUP)
	$(MAKE) CC=aarch64-linux-gnu-gcc BUILD=build/aarch64 BINARY=build/aarch64/lifegif RUNNER=qemu-aarch64 \
		build/aarch64/lifegif units bundle
	qemu-aarch64 build/aarch64/lifegif-$(VERSION)-linux-aarch64/bin/lifegif configs/*.json -q -o build/aarch64/out/
	$(MAKE) $(BINARY) && ./$(BINARY) configs/*.json -q -o build/aarch64/native/
	diff -r build/aarch64/out build/aarch64/native
