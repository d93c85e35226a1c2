# Builds the host, and gathers beside it all else that the platform's header lists.
INPUTS := platform/targets/x64glibc

.PHONY: host
host: $(addprefix $(INPUTS)/,host.o Scrt1.o crti.o crtn.o libz.so libc.so.6)

$(INPUTS)/host.o: host.c | $(INPUTS)
	$(CC) -O2 -fPIC -ffunction-sections -c $< -o $@

$(INPUTS)/%: | $(INPUTS)
	cp "$$($(CC) -print-file-name=$*)" $@

$(INPUTS):
	mkdir -p $@
