# make              build ./lifegif
# make setup GOAL   first install the packages that GOAL needs
# make demo | test | lint | sanitize | sweep | fuzz | bench | test-aarch64 | pictures | install | uninstall | dist | deb
# make bundle | wheel   the program with its libraries, as a tarball or for pip

PREFIX ?= /usr/local
CFLAGS ?= -O3
BUILD ?= build
BINARY ?= lifegif
# The tests build without this, so that each module checks its preconditions.
ASSERTIONS ?= -DNDEBUG
VERSION := $(shell sed -n 's/.*LIFEGIF_VERSION "\(.*\)"/\1/p' src/base/version.h)

# These are asked when a recipe runs, which is after `setup`.
LIBRARY_FLAGS = $$(sh scripts/flags.sh --cflags)
LIBRARIES = $$(sh scripts/flags.sh --libs)
PYTHON ?= $$(sh scripts/python.sh)

# Fused multiply-add would make zooms differ between processors. The steppers need vectors at -O2 too.
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -ffp-contract=off -ftree-vectorize -Isrc -pthread
WARNINGS = -Wall -Wextra -Wconversion -Wshadow
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $$(cat $(BUILD)/cflags) $(ASSERTIONS) $(CPPFLAGS) $(CFLAGS)

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
ASSETS := $(sort $(filter-out %.c %.h,$(wildcard src/*/*.* src/*/*/*.* src/*/*/*/*.*)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(ASSETS:%=$(BUILD)/%.o) $(BUILD)/fonts.o $(BUILD)/library.o
CORE := $(filter-out $(BUILD)/src/cli/main.o,$(OBJECTS))

.PHONY: all setup demo clean install uninstall dist deb bundle wheel pictures check-pictures
.DELETE_ON_ERROR:

all: $(BINARY)

# Even under -j, nothing else starts before `setup` is done.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

setup:
	@sh scripts/setup.sh $(filter-out setup,$(MAKECMDGOALS))

$(BUILD)/cflags: scripts/flags.sh | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@CC='$(CC) $(CPPFLAGS) $(CFLAGS)' sh scripts/flags.sh --check
	@echo $(LIBRARY_FLAGS) > $@

$(BUILD)/%.o: %.c $(BUILD)/cflags
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

$(ASSETS:%=$(BUILD)/%.o): $(BUILD)/%.o: % scripts/embed.sh $(BUILD)/cflags
	@mkdir -p $(@D)
	@sh scripts/embed.sh $< > $(@:.o=.c)
	@$(COMPILE) -c $(@:.o=.c) -o $@

$(BUILD)/fonts.o: scripts/fonts.sh $(BUILD)/cflags
	@sh scripts/fonts.sh --source > $(@:.o=.c)
	@$(COMPILE) -c $(@:.o=.c) -o $@

$(BUILD)/library.o: data/library.tsv scripts/library.sh src/pattern/library.h $(BUILD)/cflags
	@sh scripts/library.sh $< > $(@:.o=.c)
	@$(COMPILE) -c $(@:.o=.c) -o $@

$(BINARY): $(OBJECTS)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(LDLIBS) -o $@

demo: $(BINARY)
	./$(BINARY) configs/*.json -o out/

pictures: $(BINARY)
	./$(BINARY) docs/pictures/pictures.json
	./$(BINARY) configs/figures/*.json -o docs/pictures/figures/

check-pictures: $(BINARY)
	./$(BINARY) docs/pictures/pictures.json --check
	./$(BINARY) configs/figures/*.json -o docs/pictures/figures/ --check

clean:
	rm -rf $(BUILD) $(BINARY) lifegif-*.tar.gz lifegif-*.whl lifegif_*.deb

SHARE = $(DESTDIR)$(PREFIX)/share
COMPLETIONS = bash:bash-completion/completions/lifegif zsh:zsh/site-functions/_lifegif \
	fish:fish/vendor_completions.d/lifegif.fish

install: $(BINARY)
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(SHARE)/man/man1" "$(SHARE)/lifegif/configs/figures"
	install -m 755 $(BINARY) "$(DESTDIR)$(PREFIX)/bin/lifegif"
	install -m 644 configs/*.json "$(SHARE)/lifegif/configs"
	install -m 644 configs/figures/*.json "$(SHARE)/lifegif/configs/figures"
	umask 022 && ./$(BINARY) --manual > "$(SHARE)/man/man1/lifegif.1"
	umask 022 && ./$(BINARY) schema > "$(SHARE)/lifegif/schema.json"
	umask 022 && for each in $(COMPLETIONS); do \
		file="$(SHARE)/$${each#*:}"; install -d "$${file%/*}" && ./$(BINARY) --completions $${each%%:*} > "$$file" || exit; \
	done

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/lifegif" "$(SHARE)/man/man1/lifegif.1" "$(SHARE)/lifegif/schema.json"
	for each in $(COMPLETIONS); do rm -f "$(SHARE)/$${each#*:}"; done
	for each in configs/*.json configs/figures/*.json; do rm -f "$(SHARE)/lifegif/$$each"; done
	rmdir "$(SHARE)/lifegif/configs/figures" "$(SHARE)/lifegif/configs" "$(SHARE)/lifegif" 2>/dev/null || true

dist: | $(AFTER_SETUP)
	sh scripts/dist.sh $(VERSION)

deb: $(BINARY)
	MAKE='$(MAKE)' sh scripts/deb.sh $(VERSION)

ARCH = $$($(CC) -dumpmachine | cut -d - -f 1)
BUNDLE = lifegif-$(VERSION)-linux-$(ARCH)

bundle: $(BINARY)
	CC='$(CC)' sh scripts/bundle.sh $(BINARY) $(BUILD)/$(BUNDLE)
	tar -cz --owner 0 --group 0 -C $(BUILD) -f $(BUNDLE).tar.gz $(BUNDLE)

wheel: bundle
	sh scripts/wheel.sh $(PYTHON) $(BUILD)/$(BUNDLE) $(ARCH)

include tests/checks.mk
-include $(OBJECTS:.o=.d) $(UNIT_SOURCES:%.c=$(BUILD)/%.d)
