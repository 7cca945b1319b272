py() { put hello.py "$@"; ${PYTHON:-python3} hello.py; }
setup() { put setup.py 'from setuptools import setup' "setup(name='hello', $1)"; python3 setup.py ${2:-build}; }
project() { put pyproject.toml '[project]' 'name = "hello"' 'version = "1"' "$@"; }
check() { put test_sum.py "$@"; pytest -q --no-header $FLAGS; }
pyx() { put hello.pyx "$@"; cython -3 hello.pyx; }
extension() { put hello.c '#include <Python.h>' "$@"; gcc $(python3-config --includes) $FLAGS -c hello.c; }

## python3 --version
# collections
py 'from collections import Mapping'
# getargspec
py 'import inspect' 'inspect.getargspec'
# coroutine
py 'import asyncio' 'asyncio.coroutine'
# mode-u
py 'open("hello.py", "rU")'
# global-flags
py 'import re' 're.compile("a(?i)")' 2>&1 | tail -1
# imp
py 'import imp'
# asyncore
py 'import asyncore'
# distutils
PYTHON='python3 -S' py 'import distutils'
# assert-equals
py 'import unittest' 'class SumTest(unittest.TestCase):' '  def test_zero(self): self.assertEquals(0, 0)' 'unittest.main()'
# safe-config-parser
py 'import configparser' 'configparser.SafeConfigParser()'
# wrap-socket
py 'import ssl' 'ssl.wrap_socket'
# imp-importer
py 'import pkgutil' 'pkgutil.ImpImporter'
# cgi
py 'import cgi'
# make-suite
py 'import unittest' 'unittest.makeSuite'
# ast-num
py 'import ast' 'ast.Num'
# ast-constant
py 'import ast' 'ast.parse("1").body[0].value.s'
# find-loader
py 'import pkgutil' 'pkgutil.find_loader'
# child-watcher
py 'import asyncio' 'asyncio.get_child_watcher'
# event-loop
py 'import asyncio' 'asyncio.get_event_loop()'
# forkserver
py 'import multiprocessing' 'def main():' '  multiprocessing.Process(target=lambda: 0).start()' 'if __name__ == "__main__": main()'
# url-opener
py 'from urllib.request import FancyURLopener'
# no-memory
py 'import mmap, resource' 'resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))' 'mmap.mmap(-1, 1 << 31)'
# no-program
py 'import subprocess' 'subprocess.run(["frobgen"])'
# no-file
py 'open("requirements.txt")'
# undefined-symbol
put frob.c 'int knob(void); int PyInit_frob(void) { return knob(); }'; gcc -shared -fPIC frob.c -o frob.so; py 'import frob'
# doctest
put sum.py '"""' '>>> 1' '0' '"""'; python3 -m doctest sum.py
# c-api
extension 'void f(void) { PyEval_CallObject(0, 0); }'
# longintrepr
extension '#include "longintrepr.h"'
# old-cython
extension 'void *__Pyx_GetException(_PyErr_StackItem *item) { return item->exc_type; }'

## $PREFIX/python3.15/bin/python3 --version
# sre-compile
PYTHON=$PREFIX/python3.15/bin/python3 py 'import sre_compile'
# load-module
PYTHON=$PREFIX/python3.15/bin/python3 py 'from importlib.machinery import SourceFileLoader' 'SourceFileLoader("a", "a.py").load_module()'
# cgi-handler
PYTHON=$PREFIX/python3.15/bin/python3 py 'from http.server import CGIHTTPRequestHandler'
# glob1
PYTHON=$PREFIX/python3.15/bin/python3 py 'import glob' 'glob.glob1(".", "*")'

## $PREFIX/python2/bin/python2 --version
# python2-module
PYTHON=$PREFIX/python2/bin/python2 py 'import frob'

## python3 -c 'import setuptools; print("setuptools", setuptools.__version__)'
# pkg-resources
py 'import pkg_resources'
# setup-test
setup '' test
# use-2to3
setup use_2to3=True
# egg-base
put setup.cfg '[egg_info]' 'egg_base = src'; setup '' egg_info
# flat-layout
put one/__init__.py; put two/__init__.py; setup ''
# license-classifier
project 'license = "MIT"' 'classifiers = ["License :: OSI Approved :: MIT License"]'; setup ''
# license-not-spdx
project 'license = "GPL version 2"'; setup '' 2>&1 | grep -E 'rror'
# invalid-version
setup 'version="1.0-frob"'
# scm-version
py 'import setuptools_scm' 'setuptools_scm.get_version()'
# build-dependencies
put pyproject.toml '[build-system]' 'requires = ["frob>=2", "knob"]' 'build-backend = "setuptools.build_meta"'; python3 -m build -wn
# requires-python
project 'requires-python = ">=3.99"'; pip install --no-index --no-build-isolation --root root .
# pip-requirement
pip install --no-index --root root 'Frob_Knob>=3.4'

## /usr/bin/python3 -c 'import setuptools; print("setuptools", setuptools.__version__)'
# license-string
project 'license = "MIT"'; /usr/bin/python3 -c 'import setuptools; setuptools.setup()' build 2>&1 | grep -E 'rror'
# version-conflict
put frob-1.4.egg-info 'Name: frob' 'Version: 1.4'; PYTHON=/usr/bin/python3 py 'import pkg_resources' 'pkg_resources.require("frob>=2")'
# no-distribution
PYTHON=/usr/bin/python3 py 'import pkg_resources' 'pkg_resources.require("frob>=2.1")'

## pytest --version
# no-tests
pytest --no-header
# pytest-option
FLAGS=--cov=hello check
# pytest-plugins
put pytest.ini '[pytest]' 'required_plugins = pytest-frob pytest-knob>=2'; check
# pytest-async
check 'async def test_zero(): pass'
# pytest-fixture
check 'def test_zero(mocker): pass'
# pytest-yield
check 'def test_zero(): yield' 2>&1 | tail -8
# pytest-warns-none
FLAGS=--tb=short check 'import pytest' 'def test_zero():' '  with pytest.warns(None): pass'
# pytest-fixture-mark
FLAGS=--tb=short check 'import pytest' '@pytest.mark.skip' '@pytest.fixture' 'def frob(): pass'
# pytest-path-hook
put conftest.py 'def pytest_ignore_collect(path): pass'; check 2>&1 | tail -4

## python3 -c 'import numpy; print("NumPy", numpy.__version__)'
# numpy-float
py 'import numpy' 'numpy.float'
# numpy-2
py 'import numpy' 'numpy.float_'
# numpy-2-function
py 'import numpy' 'numpy.product'
# numpy-distutils
py 'import numpy.distutils'
# numpy-size
put old.pyx 'cdef extern from *:' '  """typedef struct { PyObject_HEAD char more[80]; } Old;"""' '  ctypedef class numpy.dtype [object Old]: pass'
quiet cythonize -i old.pyx; py 'import old'

## cython --version
# cython-name
pyx 'frob()'
# cython-long
pyx 'print(isinstance(1, long))'
# cython-noexcept
pyx 'ctypedef void (*callback)() noexcept' 'cdef void frob(): pass' 'cdef callback f = frob'

## sphinx-build --version
# sphinx-warnings
touch conf.py; put index.rst ':ref:`frob`'; sphinx-build -W . html
# sphinx-too-old
put conf.py 'needs_sphinx = "99.2"'; sphinx-build . html 2>&1 | grep -A1 -E 'rror|needs'
# sphinx-intersphinx
put conf.py 'extensions = ["sphinx.ext.intersphinx"]' 'intersphinx_mapping = {"https://docs.invalid/": None}'; touch index.rst; sphinx-build . html
