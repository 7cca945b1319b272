mk() { put Makefile "$@"; make; }
tex() { put hello.tex '\documentclass{article}' "$@"; pdflatex -interaction=nonstopmode -halt-on-error hello.tex | grep -A2 '^!'; }

## bash --version
# carriage-return
eval $'\r'
# no-interpreter
put gen '#!/usr/bin/frob'; chmod +x gen; ./gen
# bad-interpreter
put gen '#!/usr/lib'; chmod +x gen; ./gen
# exec-format
printf '\177ELF\0\0\0\0' > frobgen; chmod +x frobgen; ./frobgen
# syntax
eval fi
# undefined-macro
%cmake_build
# killed
sh -c 'kill -KILL $$'; true

## env --version
# env
env frobgen
# same-file
mkdir bin; ln -s bin sbin; touch bin/hello; mv sbin/hello bin/hello
# no-directory
touch hi; install hi etc/hi

## make --version
# make-library
mk 'hello: /usr/lib64/libfrob.so'
# make-error
mk '$(error Unsupported architecture)'
# make-kernel
make -C /lib/modules/6.12.0/build
# make-nothing
make
# make-program
mk 'all: ; frobgen'
# make-crash
mk 'check: ; @exit 139'
# make-killed
mk 'big.o: ; @kill -KILL $$$$'

## ninja --version | sed 's/^/ninja /'
# ninja-input
put build.ninja 'build frob.o: phony frob.c'; ninja

## objcopy --version
# read-only
cp /bin/true hello; chmod 555 hello; setpriv --bounding-set -dac_override objcopy hello
# strip-option
strip -z 2>&1 | head -1

## patch --version
# patch-malformed
put a one; put fix.patch '--- a' '+++ a' '@@ -1,2 +1,2 @@' '-one' 'int main(void)'; patch < fix.patch

## git --version
# git-describe
git init -q; git describe

## curl --version | cut -d' ' -f1,2
# curl-host
curl -sS --noproxy '*' https://example.invalid/

## gpgv --version
# bad-signature
mkdir -m 700 keys; export GNUPGHOME=$PWD/keys; quiet gpg --batch --passphrase '' --quick-gen-key 'Upstream <upstream@example.org>' ed25519
put a one; quiet gpg -b a; gpg --export > keys.gpg; put a two; gpgv --keyring ./keys.gpg a.sig a; gpgconf --kill gpg-agent

## pdflatex --version
# tex-command
tex '\frob'
# tex-package
tex '\usepackage{frob}' '\begin{document}'

## xsltproc --version
# stylesheet
put a.xml '<a/>'; xsltproc --nonet http://docbook.invalid/manpages/docbook.xsl a.xml

## appstream-util --version | sed 's/^/appstream-util /'
# metainfo
put hello.metainfo.xml '<component type="desktop"><id>hello</id></component>'; appstream-util validate-relax --nonet hello.metainfo.xml

## echo doctest, Catch2 $(/usr/bin/pkg-config --modversion catch2)
# catch2
put sum_test.cpp '#define CATCH_CONFIG_MAIN' '#include <catch2/catch.hpp>' 'TEST_CASE("zero") { REQUIRE(1 == 0); }' 'TEST_CASE("one") {}'
/usr/bin/g++ sum_test.cpp; ./a.out

## echo Check $(/usr/bin/pkg-config --modversion check)
# check
put sum.c '#include <check.h>' 'START_TEST(test_zero) { ck_assert(1 == 0); } END_TEST' 'int main(void) {' \
  'Suite *s = suite_create("sum"); TCase *c = tcase_create("core"); tcase_add_test(c, test_zero); suite_add_tcase(s, c);' \
  'srunner_run_all(srunner_create(s), CK_NORMAL); }'
/usr/bin/gcc sum.c $(/usr/bin/pkg-config --libs check); ./a.out

## php --version
# phpt
put tests/001.phpt --TEST-- 'sums to zero' --FILE-- '<?php echo 1;' --EXPECT-- 0
NO_INTERACTION=1 TEST_PHP_EXECUTABLE=/usr/bin/php php /usr/lib/php/*/build/run-tests.php --no-color tests | tr '\r' '\n' | grep FAIL
