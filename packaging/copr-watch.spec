# Fedora defines these, but other distributions' rpmbuild does not.
%{!?bash_completions_dir:%global bash_completions_dir %{_datadir}/bash-completion/completions}
%{!?fish_completions_dir:%global fish_completions_dir %{_datadir}/fish/vendor_completions.d}
%{!?zsh_completions_dir:%global zsh_completions_dir %{_datadir}/zsh/site-functions}

Name:           copr-watch
Version:        1.0.0
Release:        1%{?dist}
Summary:        Watch Copr builds in the terminal, and see the line that made one fail

# copr-watch is MIT. dist/bundled-packages.txt gives the license of each bundled package.
License:        MIT AND BSD-2-Clause AND ISC
# Made by `npm pack`. It holds the finished bundle, so this build needs no network.
Source0:        %{name}-%{version}.tgz

BuildArch:      noarch
%if %{defined nodejs_arches}
ExclusiveArch:  %{nodejs_arches} noarch
%endif

BuildRequires:  nodejs(engine) >= 20.19
Requires:       nodejs(engine) >= 20.19

# Read from the tarball, so that the list cannot fall behind the bundle.
%(tar -xzOf '%{SOURCE0}' package/dist/bundled-packages.txt | awk '{ print "Provides: bundled(nodejs-" $1 ") = " $2 }')

%description
copr-watch follows Copr builds to their verdict. It shows each chroot's phase,
stage and progress, the time taken against the prediction, and the signed
packages. For a failure it finds the line of the log that caused it.

It reads build ids, projects, URLs and local logs, and reports on a full screen,
as plain text, as JSON or as one line for a status bar.

%prep
%autosetup -n package

%build
# The tarball is already built.

%install
# The command finds its bundle and the demo's logs by relative paths.
install -Dpm 0755 -t %{buildroot}%{_datadir}/%{name}/bin bin/%{name}.js
install -Dpm 0644 -t %{buildroot}%{_datadir}/%{name}/dist dist/*.js dist/snapshot.schema.json
cp -pr package.json fixtures %{buildroot}%{_datadir}/%{name}
install -d %{buildroot}%{_bindir}
ln -sr %{buildroot}%{_datadir}/%{name}/bin/%{name}.js %{buildroot}%{_bindir}/%{name}

install -Dpm 0644 -t %{buildroot}%{_mandir}/man1 dist/man/%{name}.1
install -Dpm 0644 dist/completions/%{name}.bash %{buildroot}%{bash_completions_dir}/%{name}
install -Dpm 0644 -t %{buildroot}%{fish_completions_dir} dist/completions/%{name}.fish
install -Dpm 0644 -t %{buildroot}%{zsh_completions_dir} dist/completions/_%{name}

%check
test "$(%{buildroot}%{_bindir}/%{name} --version)" = %{version}
%{buildroot}%{_bindir}/%{name} --once fixtures/demo/single

%files
%doc README.md
%license LICENSE dist/THIRD-PARTY-LICENSES.txt dist/bundled-packages.txt
%{_bindir}/%{name}
%{_datadir}/%{name}/
%{_mandir}/man1/%{name}.1*
%{bash_completions_dir}/%{name}
%{fish_completions_dir}/%{name}.fish
%{zsh_completions_dir}/_%{name}

%changelog
* Fri Dec 25 2026 The copr-watch contributors - 1.0.0-1
- First package
