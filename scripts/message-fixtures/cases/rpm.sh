top=$HOME/build
spec() { put hello.spec "Name: ${NAME:-hello}" 'Version: 1' 'Release: 1' 'Summary: Hello' 'License: MIT' "$TAGS" '%description' "$@"; }
build() { spec "$@"; ${RPMBUILD:-rpmbuild} -D "_topdir $top" -D '_tmppath /var/tmp' -bb hello.spec 2>&1 | grep -vE '^\+|^Executing'; }
new() { RPMBUILD=$PREFIX/rpm/bin/rpmbuild build "$@"; }
package() { NAME=$1 TAGS=$2 quiet build '%install' "${3:-true}" '%files' "$4"; }
dnf() {
  quiet createrepo_c "$top/RPMS"
  PATH=/usr/bin command dnf -qy --installroot "$PWD/root" --releasever 1 --repofrompath "local,$top/RPMS" --repo local "$@"
}

## $PREFIX/rpm/bin/rpmbuild --version
# patch-number
new '%prep' '%patch0 -p1'
# architecture
TAGS='ExclusiveArch: s390x' new
# no-spec
"$PREFIX/rpm/bin/rpmbuild" -bb hello.spec
# unexpanded-path
new '%files' '%{_unitdir}/hello.service'
# no-file-list
new '%files -f hello.lang'
# empty-debug-sources
new '%install' 'touch debugsourcefiles.list' '%files -f debugsourcefiles.list'
# symlink
new '%install' 'mkdir -p %{buildroot}/usr/bin; ln -s %{buildroot}/usr/bin/hello %{buildroot}/usr/bin/hi' '%files' /usr/bin/hi

## rpmbuild --version
# build-id
TAGS=$'%global _missing_build_ids_terminate_build 1\n%global __debug_package 1\n%global _build_id_links alldebug' build '%install' \
  'mkdir -p %{buildroot}/usr/bin; echo "int main(void) {}" | /usr/bin/gcc -xc - -Wl,--build-id=none -o %{buildroot}/usr/bin/hello' '%files' /usr/bin/hello
# build-id-note
mkdir -p root/usr/bin; echo 'int main(void) {}' | /usr/bin/gcc -g -xc - -Wl,--build-id=none -o root/usr/bin/hello
RPM_BUILD_ROOT=$PWD/root RPM_BUILD_DIR=$PWD RPM_PACKAGE_NAME=hello find-debuginfo --strict-build-id .
# macro-error
build '%{error:needs a newer kernel}'
# macro-option
TAGS='%define frob() x' build '%frob -x'
# sdist-download
TAGS='Source: https://files.invalid/packages/source/h/hello-world/hello-world-1.tar.gz' spec
rpmbuild -D "_topdir $top" -D '_disable_source_fetch 0' -D '__urlhelpercmd /bin/false' -bs hello.spec
# translations
mkdir root; /usr/lib/rpm/find-lang.sh "$PWD/root" hello

## PATH=/usr/bin dnf --version | sed 's/^/dnf /'
# file-conflict
package frob '' 'echo 1 > %{buildroot}/a' /a; package knob '' 'echo 2 > %{buildroot}/a' /a; dnf --nogpgcheck install frob knob
