crate() { put "$1/Cargo.toml" '[package]' "name = \"${NAME:-hello}\"" "version = \"${VERSION:-1.0.0}\"" 'edition = "2021"' "${@:2}"; }
rs() { put src/main.rs "${MAIN:-fn main() {\}}"; crate . "$@"; cargo build --offline $FLAGS; }
vendor() {
  NAME=frob VERSION=1.9.0 crate vendor/frob; put vendor/frob/src/lib.rs; put vendor/frob/.cargo-checksum.json "{\"files\": {$1}}"
  put .cargo/config.toml '[source.crates-io]' 'replace-with = "vendor"' '[source.vendor]' 'directory = "vendor"'
}
gomod() { put go.mod 'module example.org/hello' "go ${GO:-1.24}" "$@"; export GOPROXY=off GOTOOLCHAIN=local CGO_ENABLED=0; }
rb() { put hello.rb "$@"; ${RUBY:-ruby} hello.rb; }
jv() { put Hello.java "$@"; "$PREFIX/jdk/bin/javac" $FLAGS Hello.java; }
pl() { put Makefile.PL "$@"; perl Makefile.PL; }

## cargo --version
# rust-unstable
MAIN='fn main() { let _: ! = panic!(); }' rs
# rust-nightly
MAIN='#![feature(never_type)] fn main() {}' rs
# rust-denied
MAIN='#![deny(warnings)] struct Frob; fn main() {}' rs
# rust-link
MAIN='#[link(name = "frob")] extern "C" {} fn main() {}' rs
# rust-checksum
vendor '"src/lib.rs": "00"'; rs '[dependencies]' 'frob = "1"'
# rust-version
vendor; rs '[dependencies]' 'frob = ">=2.1"'
# rust-dependency-feature
vendor; rs '[dependencies]' 'frob = { version = "1", features = ["knob"] }'
# rust-manifest
put src/main.rs; put Cargo.toml '[package]' 'name = "hello"' 'edition = "2027"'; cargo build --offline
# rust-feature
FLAGS='--features frob' rs
# rust-locked
FLAGS=--locked rs
# rust-too-old
rs 'rust-version = "1.199"'
# rustc-killed
put rustc '#!/bin/sh' 'case "$*" in *main.rs*) kill -KILL $$; esac; exec rustc "$@"'; chmod +x rustc; RUSTC=$PWD/rustc rs
# rustc-crash
put rustc '#!/bin/sh' 'case "$*" in *main.rs*) kill -SEGV $$; esac; exec rustc "$@"'; chmod +x rustc; RUSTC=$PWD/rustc rs

## go version
# go-std
gomod; put main.go 'package main' 'import _ "frob"'; go build
# go-too-old
GO=1.99 gomod; go build
# go-vendoring
gomod 'require example.org/frob v1.0.0'; put vendor/modules.txt; put main.go 'package main'; go build
# go-proxy-off
gomod 'require frob.invalid/frob v1.0.0'; put main.go 'package main' 'import _ "frob.invalid/frob"'; go build -mod=mod
# go-no-module
git init -q; go build
# go-format
gomod; put hello.go 'package hello' 'import "fmt"' 'func F(s string) { fmt.Printf(s) }'; put a_test.go 'package hello'; go test
# go-timeout
gomod; put a_test.go 'package hello' 'import ("testing"; "time")' 'func TestSlow(*testing.T) { time.Sleep(time.Hour) }'; go test -timeout 1s 2>&1 | head -3

## ruby --version
# ruby-exists
rb 'File.exists?("a")'
# ruby-fixnum
rb Fixnum
# ruby-minitest
rb 'require "minitest"' MiniTest
# ruby-bundled-gem
put Gemfile; RUBY='bundle exec ruby' rb 'require "csv"'
# ruby-extconf
put extconf.rb 'require "mkmf"' 'abort "frob.h is missing"'; ruby extconf.rb
# ruby-headers
rb 'RbConfig::CONFIG["rubyhdrdir"] = "/usr/share/include"' 'require "mkmf"'
# gem-files
put hello.gemspec 'Gem::Specification.new("hello", "1") { |s| s.summary = "Hello"; s.authors = ["A"]; s.files = ["NEWS"] }'; gem build hello.gemspec
# gem-version
rb 'gem "rake", ">= 99.1"'
# bundler-locked
put Gemfile 'source "https://gems.invalid"' 'gem "frob"'
put Gemfile.lock GEM '  remote: https://gems.invalid/' '  specs:' '    frob (2.1.0)' '' PLATFORMS '  ruby' '' DEPENDENCIES '  frob'; ruby -rbundler/setup -e 1
# test-unit
rb 'require "test/unit"' 'class SumTest < Test::Unit::TestCase' 'def test_zero = assert_equal(0, 1)' end

## $PREFIX/jdk/bin/javac -version
# java-release
FLAGS='--release 99' jv
# java-source
FLAGS='-source 7 -target 7' jv
# java-old-release
FLAGS='--release 7' jv
# java-xml-bind
jv 'import javax.xml.bind.JAXB;'
# java-package
jv 'import org.example.frob.Knob;'
# java-symbol
jv 'class Hello { Frob frob; }'
# java-main-class
"$PREFIX/jdk/bin/java" org.example.Frob
# java-heap
put Hello.java 'void main() { var big = new long[1 << 28]; }'; "$PREFIX/jdk/bin/java" -Xmx64m Hello.java

## mvn --version | sed 's/\x1b[^m]*m//g'
# java-home
JAVA_HOME=/usr/lib/jvm/frob mvn

## ant -version
# ant
put build.xml '<project default="jar"><target name="jar"><copy file="frob.jar" todir="lib"/></target></project>'; ant

## perl -e 'print "Perl $^V"'
# perl-too-old
pl 'use v5.98.0;'
# perl-prerequisite
pl 'use ExtUtils::MakeMaker;' 'WriteMakefile(NAME => "Hello", PREREQ_PM => { "Frob::Knob" => 2.1 });'
# perl-module-build
put lib/Hello.pm 'package Hello; our $VERSION = 1; 1'
pl 'use Module::Build;' 'Module::Build->new(module_name => "Hello", requires => { "Frob::Knob" => 0 });'
# perl-base
pl 'use base "Frob::Knob";'
# perl-dot
put inc/Module/Install.pm 1; pl 'use inc::Module::Install;'
# perl-harness
put t/sum.t 'use Test::More tests => 1; ok 0;'; perl -MTest::Harness -e 'runtests("t/sum.t")'

## node --version | sed 's/^/Node /'
# node-heap
node --max-old-space-size=16 -e 'for (const all = []; ; ) all.push({})' 2>&1 | grep FATAL
# node-md4
node -e 'crypto.createHash("md4")'
# node-test
put sum.test.js 'require("node:test")("is zero", () => require("assert").equal(1, 0));'; node --test --test-reporter=spec | grep -A4 'failing tests'
# npm-offline
put package.json '{"dependencies": {"frob": "1"}}'; npm install --offline --registry https://registry.invalid

## lua5.4 -v
# lua-module
put hello.lua 'require "frob"'; lua5.4 hello.lua 2>&1 | head -2

## jest --version | sed 's/^/Jest /'
# jest
put package.json '{}'; put test/sum.test.js 'test("is zero", () => expect(1).toBe(0));'; jest --noStackTrace

## lit --version
# lit
put lit.cfg 'import lit.formats' 'config.name = "hello"' 'config.suffixes = [".test"]' 'config.test_format = lit.formats.ShTest()'
put sum.test 'RUN: false'; lit .
