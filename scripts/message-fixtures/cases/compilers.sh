c() { put hello.c "$@"; ${CC:-gcc} $FLAGS -c hello.c; }
cxx() { put hello.cpp "$@"; ${CXX:-g++} $FLAGS -c hello.cpp; }
link() { put hello.c "$@"; gcc hello.c -o hello $FLAGS; }

## gcc --version
# format-security
FLAGS='-Wformat -Werror=format-security' c '#include <stdio.h>' 'void f(char *s) { printf(s); }'
# typedef-bool
c 'typedef int bool;'
# typedef-char-bool
c 'typedef unsigned char bool;'
# enum-false
c 'typedef enum { false, true } boolean;'
# member-bool
c 'struct value { int bool; };'
# keyword-nullptr
c 'int nullptr;'
# keyword-constexpr
c 'int f(void) { int constexpr = 1; return 0; }'
# empty-parentheses
c 'int frob();' 'int f(void) { return frob(1); }'
# empty-parentheses-conflict
c 'void frob();' 'void frob(int x) {}'
# empty-parentheses-pointer
c '#include <signal.h>' 'void stop();' 'void f(void) { signal(SIGINT, stop); }'
# empty-parentheses-libc
c '#include <stdlib.h>' 'char *getenv();'
# empty-parentheses-callback
c 'void on(void (*f)());' 'void stop(int x);' 'void f(void) { on(stop); }'
# implicit-function
c 'int f(void) { return frob(); }'
# implicit-int
c 'main() { return 0; }'
# return-mismatch
c 'int f(void) { return; }'
# pointer-type
c 'int *f(char *s) { int *p = s; return p; }'
# int-conversion
c 'int f(char *s) { return s; }'
# return-type
FLAGS=-Werror=return-type c 'int f(void) { }'
# unused-but-set
FLAGS='-Wall -Werror' c 'void f(void) { int count = 0; count++; }'
# unterminated-string
FLAGS='-Wextra -Werror' c 'char digits[2] = "01";'
# undeclared
c 'int f(void) { return count; }'
# no-member
c 'struct frob { int x; };' 'int f(struct frob *p) { return p->knob; }'
# foreign-register
c 'void f(void) { __asm__("" ::: "x30"); }'
# foreign-instruction
put hello.s frob; gcc -c hello.s
# foreign-header
c '#include <arm_neon.h>'
# foreign-option
FLAGS=-mfpu=neon c ''
# sysctl-header
c '#include <sys/sysctl.h>'
# own-strlcpy
c '#include <string.h>' 'static size_t strlcpy(char *to, const char *from, size_t size) { return 0; }'
# concept
cxx 'int concept;'
# requires
cxx 'struct package { int requires; };'
# char8
cxx 'const char *text = u8"hello";'
# char8-string
cxx '#include <string>' 'std::string text = u8"hello";'
# allocator
cxx '#include <memory>' 'void f(std::allocator<int> a, int *p) { a.destroy(p); }'
# allocator-rebind
cxx '#include <memory>' 'std::allocator<int>::pointer p;'
# exception-specification
cxx 'void f() throw(int);'
# old-standard
FLAGS=-std=c++14 cxx '#include <optional>' 'std::optional<int> x;'
# cstdint
cxx 'uint32_t x;'
# algorithm
cxx '#include <cstdlib>' 'void f(int *p) { std::sort(p, p); }'
# template-body
cxx 'template <class T> struct Box { void f() { this->frob(); } };'
# const-conversion
cxx 'char *f(const char *s) { return s; }'
# compiler-crash
put crash '#!/bin/sh' 'kill -SEGV $$'; chmod +x crash; FLAGS='-wrapper ./crash' c ''
# compiler-memory
ulimit -v 300000; FLAGS=-O2 c 'char big[1 << 30] = { [0 ... (1 << 30) - 1] = 1 };'

## $PREFIX/bin/x86_64-conda-linux-gnu-ld --version
# math
link '#include <math.h>' 'int main(int n, char **v) { return sqrt(n); }'
# indirect-library
put frob.c 'int frob(void) { return 0; }'; put knob.c 'int frob(void); int knob(void) { return frob(); }'
gcc -shared -fPIC frob.c -o libfrob.so; gcc -shared -fPIC knob.c -o libknob.so -L. -lfrob
FLAGS='-L. -lknob -Wl,-rpath-link,.' link 'int frob(void), knob(void);' 'int main(void) { return frob() + knob(); }'
# executable-stack
put frob.s nop; as frob.s -o frob.o; FLAGS='frob.o -Wl,--warn-execstack,--error-execstack' link 'int main(void) {}'
# nested-function
FLAGS='-Wl,--warn-execstack,--error-execstack' link 'int main(int n, char **v) { int f(void) { return n; } int (*volatile p)(void) = f; return p(); }'
# writable-code
FLAGS='-nostdlib -static -Wl,-N,--warn-rwx-segments,--error-rwx-segments' link 'int x = 1; void _start(void) {}'
# not-pie
FLAGS=-fno-pie c 'const char *f(void) { return "a"; }' 'int main(void) {}'; gcc -pie hello.o
# linker-script
FLAGS=-Wl,-T,frob.ld link 'int main(void) {}'
# linker-option
FLAGS=-Wl,--frob link 'int main(void) {}'
# linker-crash
put ld '#!/bin/sh' 'kill -SEGV $$'; chmod +x ld; FLAGS=-B. link 'int main(void) {}'
# linker-killed
put ld '#!/bin/sh' 'kill -KILL $$'; chmod +x ld; FLAGS=-B. link 'int main(void) {}'

## /usr/bin/gcc --version
# unimplemented
CXX=/usr/bin/g++ cxx 'struct S { int a[2]; }; S s = { { [1] = 1 } };'
# sanitizer
put hello.c '#include <stdlib.h>' 'int main(void) { int *p = malloc(4); free(p); return *p; }'
/usr/bin/gcc -g -fsanitize=address hello.c -o hello; ./hello 2>&1 | grep -E 'ERROR|SUMMARY'

## clang --version
# clang-foreign-option
CC=clang FLAGS='--target=aarch64-linux-gnu -mfpmath=sse -msse2' c ''
# clang-implicit-function
CC=clang FLAGS=-Werror=implicit-function-declaration c 'int f(void) { return frob(); }'

## gfortran --version
# fortran-module
put hello.f90 'use frob' end; gfortran -c hello.f90
# fortran-argument
put hello.f90 'call frob(1)' 'call frob(1.0)' end; gfortran -c hello.f90

## ocaml -version
# ocaml-module
put hello.ml 'let () = Frob.knob ()'; ocamlc -c hello.ml

## tsc --version
# typescript
put src/hello.ts 'frob();'; tsc src/hello.ts

## checkmodule -V
# selinux
put hello.te 'module hello 1;' 'frob;'; checkmodule -M -m hello.te
