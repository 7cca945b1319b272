c() { put hello.c "$@"; /usr/bin/gcc -Werror=implicit-function-declaration $FLAGS -c hello.c; }
cxx() { put hello.cpp "$@"; /usr/bin/g++ -fPIC $FLAGS -c hello.cpp; }
newc() { put hello.c "$@"; gcc -I"$PREFIX/include" $FLAGS -c hello.c; }
newcxx() { put hello.cpp "$@"; g++ -I"$PREFIX/include" -c hello.cpp; }
flags() { /usr/bin/pkg-config --cflags "$@"; }

## grep 'define BOOST_LIB_VERSION' $PREFIX/include/boost/version.hpp
# asio-service
newcxx '#include <boost/asio/io_context.hpp>' 'boost::asio::io_service service;'
# asio-header
newcxx '#include <boost/asio/io_service.hpp>'
# boost-filesystem
newcxx '#include <boost/filesystem/path.hpp>' 'auto x = boost::filesystem::extension("a.b");'
# boost-system
put CMakeLists.txt 'cmake_minimum_required(VERSION 3.30)' 'project(hello CXX)' 'find_package(Boost REQUIRED COMPONENTS system)'
cmake -B build --log-level=ERROR

## grep 'define FMT_VERSION' $PREFIX/include/fmt/base.h
# fmt-join
newcxx '#include <fmt/format.h>' 'int a[2]; auto x = fmt::join(a, ",");'
# fmt-core
newcxx '#include <fmt/core.h>' 'auto x = fmt::format("{}", 1);'
# fmt-localtime
newcxx '#include <fmt/chrono.h>' 'auto x = fmt::localtime(0);'

## openssl version
# openssl-opaque
newc '#include <openssl/rsa.h>' 'void *f(RSA *key) { return key->n; }'
# openssl-engine
FLAGS=-DOPENSSL_NO_ENGINE newc '#include <openssl/engine.h>' 'void f(void) { ENGINE_load_builtin_engines(); }'

## echo Qt $(/usr/bin/pkg-config --modversion Qt6Core)
# qt-removed
FLAGS=$(flags Qt6Core) cxx '#include <QString>' 'auto x = QString::SkipEmptyParts;'
# qt-incomplete
FLAGS=$(flags Qt6Core) cxx '#include <QtGlobal>' 'void f() { qDebug() << 1; }'
# qt-display
put hello.cpp '#include <QGuiApplication>' 'int main(int n, char **v) { QGuiApplication application(n, v); }'
/usr/bin/g++ -fPIC hello.cpp $(flags --libs Qt6Gui) -o hello; ./hello
# qmake-module
put hello.pro 'QT += svg charts'; qmake6
# qmake-package
put hello.pro 'CONFIG += link_pkgconfig' 'PKGCONFIG += frob'; qmake6
# qt-component
put CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' 'project(hello CXX)' 'find_package(Qt6 REQUIRED COMPONENTS Svg)'
PATH=/usr/bin cmake -B build --log-level=ERROR

## echo libavcodec $(/usr/bin/pkg-config --modversion libavcodec)
# ffmpeg
c '#include <libavcodec/avcodec.h>' 'void f(void) { avcodec_register_all(); }'

## lua5.4 -v
# lua
FLAGS=$(flags lua5.4) c '#include <lauxlib.h>' 'void f(lua_State *state) { luaL_register(state, 0, 0); }'

## echo libxml2 $(/usr/bin/pkg-config --modversion libxml-2.0)
# libxml2
FLAGS=$(flags libxml-2.0) c '#include <libxml/tree.h>' 'int f(xmlBufPtr buffer) { return buffer->use; }'

## echo protobuf $(/usr/bin/pkg-config --modversion protobuf)
# protobuf
cxx '#include <google/protobuf/io/coded_stream.h>' 'void f(google::protobuf::io::CodedInputStream &in) { in.SetTotalBytesLimit(1, 1); }'

## llvm-config-14 --version | sed 's/^/LLVM /'
# llvm
FLAGS=-I$(llvm-config-14 --includedir) cxx '#include <llvm/ADT/StringRef.h>' 'bool f(llvm::StringRef s) { return s.starts_with("a"); }'

## php --version
# php
FLAGS=$(php-config --includes) c '#include <php.h>' 'void f(void) { zend_hash_get_current_key(0, 0, 0, 0); }'
