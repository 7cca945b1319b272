cm() { put CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' "project(hello ${LANGUAGE:-NONE})" "$@"; cmake -B build $FLAGS; }
ms() { put meson.build "project('hello'$PROJECT)" "$@"; meson setup build $FLAGS; }
ac() { put configure.ac 'AC_INIT([hello], [1])' "$@" AC_OUTPUT; }
pc() { put frob.pc 'Name: Frob' 'Description: Frob' 'Version: 1.5.3'; export PKG_CONFIG_PATH=$PWD; }

## cmake --version
# cmake-minimum
put CMakeLists.txt 'cmake_minimum_required(VERSION 2.8)'; cmake -B build
# cmake-no-minimum
put CMakeLists.txt 'project(hello NONE)'; cmake -B build
# cmake-policy
cm 'cmake_policy(SET CMP0026 OLD)'
# cmake-too-old
put CMakeLists.txt 'cmake_minimum_required(VERSION 9.1)'; cmake -B build
# cmake-submodule
mkdir -p ext/frob; cm 'add_subdirectory(ext/frob)'
# cmake-broken-compiler
CFLAGS=-ffrob LANGUAGE=C cm
# cmake-no-cxx
LANGUAGE=CXX FLAGS=-DCMAKE_CXX_COMPILER=frob++ cm; rm -r build; mkdir bin; ln -s "$(command -v make)" bin
PATH=$PWD/bin "$PREFIX/bin/cmake" -B build -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
# cmake-no-ninja
FLAGS='-G Ninja -DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF' cm
# cmake-install
quiet cm 'install(FILES hello.1 DESTINATION man)'; cmake --install build --prefix root
# cmake-features
cm 'include(FeatureSummary)' 'find_package(Frob 6.1 QUIET)' 'set_package_properties(Frob PROPERTIES TYPE REQUIRED)' \
  'feature_summary(WHAT ALL FATAL_ON_MISSING_REQUIRED_PACKAGES)'
# cmake-notfound
touch a.c; LANGUAGE=C cm 'find_library(FROB_LIB frob)' 'add_executable(hello a.c)' 'target_link_libraries(hello ${FROB_LIB})'
# cmake-target
touch a.c; LANGUAGE=C cm 'add_executable(hello a.c)' 'target_link_libraries(hello Frob::core)'
# cmake-library
cm 'find_library(FROB_LIB NAMES frob frob2 REQUIRED)'
# cmake-modules
cm 'find_package(PkgConfig)' 'pkg_check_modules(FROB REQUIRED frob>=2 knob)'
# cmake-search
cm 'find_package(PkgConfig)' 'pkg_search_module(FROB REQUIRED frob frob2)'
# cmake-version
put frob/FrobConfig.cmake; put frob/FrobConfigVersion.cmake 'set(PACKAGE_VERSION 9.1.0)'; cm 'find_package(Frob 10 REQUIRED PATHS frob)'
# cmake-qt
cm 'find_package(QT NAMES Qt7 Qt5 REQUIRED)'
# cmake-no-cache
mkdir build; cmake --build build; cmake --build redhat-linux-build
# cmake-no-project
cmake -B build

## meson --version | sed 's/^/Meson /'
# meson-option
FLAGS=-Dfrob=true ms
# meson-option-value
put meson.options "option('frob', type: 'feature')"; FLAGS=-Dfrob=true ms
# meson-too-old
PROJECT=", meson_version: '>= 9.1'" ms
# meson-dependency
ms "dependency('frob')"
# meson-fallback
put subprojects/frob.wrap '[wrap-git]' 'url = https://frob.invalid/frob' 'revision = head' '[provide]' 'frob = frob_dep'
FLAGS=--wrap-mode=nodownload ms "dependency('frob')"
# meson-subproject
put subprojects/frob.wrap '[wrap-git]' 'url = https://frob.invalid/frob' 'revision = head'
FLAGS=--wrap-mode=nodownload ms "subproject('frob')"
# meson-dependency-method
ms "dependency('frob', 'knob')"
# meson-dependency-override
ms "meson.override_dependency('frob', dependency('', required: false))" "dependency('frob')"
# meson-header
PROJECT=", 'c'" ms "meson.get_compiler('c').has_header('frob.h', required: true)"
# meson-python
ms "import('python').find_installation('python3', modules: ['frob', 'knob'])"
# meson-no-compiler
put meson.build "project('hello', 'c')"; PATH=/nowhere "$PREFIX/bin/meson" setup build
# meson-totals
quiet ms "test('zero', find_program('false'))"; meson test -C build

## autoconf --version
# configure-broken-compiler
ac AC_PROG_CC; autoconf; ./configure CFLAGS=-ffrob
# configure-no-compiler
ac 'PATH=/nowhere' AC_PROG_CC; autoconf; ./configure 2>&1 | grep -v 'command not found'
# configure-macro
ac 'FROB_CHECK(FROB, frob)'; autoconf; ./configure
# configure-no-pkg-config
ac 'PKG_PROG_PKG_CONFIG' 'PKG_CONFIG=' 'PKG_CHECK_MODULES(FROB, frob)'; autoreconf; ./configure
# gettext-macro
ac AM_GNU_GETTEXT; autoconf
# libtool-undefined
ac 'AM_INIT_AUTOMAKE([foreign])' AC_PROG_CC 'AC_CONFIG_FILES([Makefile])'; put Makefile.am 'lib_LTLIBRARIES = libhello.la'; autoreconf -i
# autotest
put package.m4 'm4_define([AT_PACKAGE_STRING], [hello 1])' 'm4_define([AT_PACKAGE_BUGREPORT], [nobody])'
put parse.at AT_INIT 'AT_SETUP([parse empty input])' 'AT_CHECK([false])' AT_CLEANUP; autom4te -l autotest parse.at -o testsuite; ./testsuite

## /usr/bin/pkg-config --version | sed 's/^/pkgconf /'
# pkg-config-version
pc; /usr/bin/pkg-config --print-errors --exists 'frob >= 1.5.4'

## waf --version
# waf-program
put wscript 'def configure(conf): conf.find_program("frobgen")'; waf configure
