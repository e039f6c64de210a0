# shellcheck shell=bash
# Set-up shared by the scripts: packages, sysroots and build folders. Everything here prints to stderr only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
readonly root
readonly downloads=${XDG_CACHE_HOME:-$HOME/.cache}/hexart-build

readonly build_packages=(
  g++ meson ninja-build openjdk-17-jdk-headless libfmt-dev libboost1.81-dev catch2 libandroid-json-java libkxml2-java
)
# Needed once for each ISA: installed for this machine's, unpacked into a sysroot for the others.
readonly library_packages=(
  libboost-container1.81-dev libboost-json1.81-dev libboost-program-options1.81-dev
  libdeflate-dev libffi-dev libunwind-dev libxxhash-dev zlib1g-dev
)
# The tools that docs/diagnosis.md names, with which the native tests look at hexart.
# shellcheck disable=SC2034 # scripts/test uses it.
readonly observer_packages=(chromium chromium-driver gdb linux-perf visualvm)
readonly sysroot_packages=(
  "${library_packages[@]}" openjdk-17-jre-headless libc6 libgcc-s1 liblzma5 libstdc++6 libunwind8 zlib1g
)

# One row for each ISA.
declare -rA isa_table=(
  #         Debian    compiler prefix          library folder           Meson    QEMU      loader
  [x86_64]='amd64     x86_64-linux-gnu         x86_64-linux-gnu         x86_64   x86_64    lib64/ld-linux-x86-64.so.2'
  [x86]='   i386      i686-linux-gnu           i386-linux-gnu           x86      i386      lib/ld-linux.so.2'
  [arm64]=' arm64     aarch64-linux-gnu        aarch64-linux-gnu        aarch64  aarch64   lib/ld-linux-aarch64.so.1'
  [arm]='   armhf     arm-linux-gnueabihf      arm-linux-gnueabihf      arm      arm       lib/ld-linux-armhf.so.3'
  [mips64]='mips64el  mips64el-linux-gnuabi64  mips64el-linux-gnuabi64  mips64   mips64el  lib64/ld.so.1'
  [mips]='  mipsel    mipsel-linux-gnu         mipsel-linux-gnu         mips     mipsel    lib/ld.so.1'
)
readonly supported_isas=(x86_64 x86 arm64 arm mips64 mips)

say() { echo "${0##*/}: $*" >&2; }

# fail STATUS MESSAGE
fail() {
  say "${*:2}"
  exit "$1"
}

native_isa() {
  case $(uname -m) in
    i?86) echo x86 ;;
    aarch64) echo arm64 ;;
    arm*) echo arm ;;
    *) uname -m ;;
  esac
}

# Splits a script's arguments into `requested_isa`, from a leading --isa, and the other `arguments`.
# shellcheck disable=SC2034 # The caller reads them.
parse_isa_option() {
  requested_isa=$(native_isa)
  case ${1:-} in
    --isa=*)
      requested_isa=${1#*=}
      shift
      ;;
    --isa)
      (($# > 1)) || fail 2 "--isa needs one of: ${supported_isas[*]}"
      requested_isa=$2
      shift 2
      ;;
  esac
  arguments=("$@")
}

# Sets the variables that describe an ISA and its build.
select_isa() {
  isa=$1
  [[ -n $isa && -n ${isa_table[$isa]:-} ]] || fail 2 "unknown ISA '$isa'; use one of: ${supported_isas[*]}"
  read -r debian_arch triplet multiarch cpu_family qemu loader <<<"${isa_table[$isa]}"
  if [[ $isa == "$(native_isa)" ]]; then
    build_dir=$root/build
    sysroot=
  else
    build_dir=$root/build-$isa
    sysroot=$downloads/sysroot-$debian_arch
  fi
}

have_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! have_apt; then
    [[ -f ${build_dir:-$root/build}/build.ninja ]] ||
      say "this system has no apt; the equivalents of these Debian packages must be installed: $*"
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $installed$'\n' == *"installed $package"$'\n'* && $installed$'\n' != *"-installed $package"$'\n'* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail 1 "sudo is missing; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing${as_root[*]:+ with sudo}: ${missing[*]}"
  {
    "${as_root[@]}" apt-get update -qq &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
  } >&2 </dev/null || fail 1 "could not install: ${missing[*]}"
}

# unpack_packages FOLDER ARCHITECTURE PACKAGE...
# Unpacks another Debian architecture's packages. A private apt state leaves the system's untouched and needs no root.
# The folder appears by a rename, so it is either whole or absent.
unpack_packages() (
  folder=$1 architecture=$2
  shift 2
  mkdir -p "${folder%/*}"
  exec 9>"$folder.lock"
  flock 9
  [[ $(cat "$folder/packages" 2>/dev/null) != "$*" ]] || exit 0
  have_apt || fail 1 "apt is needed to fetch these $architecture packages: $*"
  say "fetching into $folder, for $architecture: $*"

  work=$(mktemp -d "$folder.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$work"/{lists/partial,cache,tree}
  touch "$work/status"
  cd "$work" || exit
  apt=(
    apt-get -qq -o "Dir::State=$work" -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status"
    -o "Dir::Cache=$work/cache" -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
    -o "APT::Sandbox::User=$(id -un)"
  )
  { "${apt[@]}" update && "${apt[@]}" download "$@"; } >&2 </dev/null ||
    fail 1 "could not download the $architecture packages"
  for package in *.deb; do dpkg-deb --extract "$package" tree; done
  # An absolute link would lead out of the folder.
  find tree -type l -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfnr "tree$(readlink "$link")" "$link"
  done
  echo "$*" >tree/packages
  rm -rf "$folder"
  mv tree "$folder"
)

# Sets `launcher`, the words that go before a program built for the ISA, and points HEXART_JDK at the ISA's own JDK.
choose_launcher() {
  launcher=()
  [[ -n $sysroot ]] || return 0
  export HEXART_JDK=${HEXART_JDK:-$(sysroot_jdk)}
  if [[ $(native_isa) == "$isa"*64 ]] && "$sysroot/$loader" --version >/dev/null 2>&1; then
    launcher=("$sysroot/$loader" --library-path "$sysroot/lib/$multiarch:$sysroot/usr/lib/$multiarch")
  else
    install_packages qemu-user
    launcher=("qemu-$qemu" -L "$sysroot")
  fi
  # hexart starts its daemon and its compiler with these words too.
  export HEXART_LAUNCHER=${launcher[*]}
}

sysroot_jdk() { echo "$sysroot/usr/lib/jvm/java-17-openjdk-$debian_arch"; }

# Prints its arguments as a Meson array.
meson_array() {
  local words
  printf -v words "'%s', " "$@"
  echo "[${words%, }]"
}

cross_file() {
  local compiler=("$triplet-g++")
  if command -v ccache >/dev/null; then compiler=(ccache "${compiler[@]}"); fi
  cat <<END
[binaries]
cpp = $(meson_array "${compiler[@]}")
ar = '$triplet-ar'
strip = '$triplet-strip'
exe_wrapper = $(meson_array "${launcher[@]}")

[built-in options]
cpp_args = $(meson_array "-isystem$sysroot/usr/include/$multiarch")
cpp_link_args = $(meson_array "-Wl,-rpath-link,$sysroot/usr/lib/$multiarch:$sysroot/lib/$multiarch")

[properties]
needs_exe_wrapper = true
library_dirs = $(meson_array "$sysroot/usr/lib/$multiarch")
launcher = $(meson_array "${launcher[@]}")
jdk = '$(sysroot_jdk)'

[host_machine]
system = 'linux'
cpu_family = '$cpu_family'
cpu = '${triplet%%-*}'
endian = 'little'
END
}

# configure [PACKAGE...]: makes the selected ISA's build folder ready, with any further packages that the caller needs.
configure() {
  local options=()
  if [[ -z $sysroot ]]; then
    install_packages "${build_packages[@]}" "${library_packages[@]}" "$@"
  else
    # A cross compiler finds the headers that all ISAs share in this machine's /usr/include.
    install_packages "${build_packages[@]}" "${library_packages[@]}" "g++-${triplet//_/-}" "$@"
    unpack_packages "$sysroot" "$debian_arch" "${sysroot_packages[@]}"
    # This one is libunwind's, and would hide the compiler's, which differs on ARM32.
    rm -f "$sysroot/usr/include/$multiarch/unwind.h"
  fi
  choose_launcher
  [[ ! -f $build_dir/build.ninja ]] || return 0
  command -v meson >/dev/null || fail 1 "meson is not installed"
  if [[ -n $sysroot ]]; then
    mkdir -p "$build_dir"
    cross_file >"$build_dir/cross.ini"
    options=(--cross-file "$build_dir/cross.ini")
  fi
  meson setup "${options[@]}" "$build_dir" "$root" >&2 </dev/null
}

# install_build PREFIX [MESON-INSTALL-ARGS...]: builds the selected ISA, in a folder apart from the one that tests use.
install_build() {
  build_dir=$root/build-install-$isa
  configure binutils
  meson configure "$build_dir" --prefix="$1" --libdir=lib -Dtests=false >&2
  build all
  meson install -C "$build_dir" --no-rebuild --quiet "${@:2}" >&2
}

# configure_sanitized FOLDER FLAG: selects and prepares a build with Clang, ASan, UBSan and one more compiler flag.
configure_sanitized() {
  local sanitizers='-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all'
  select_isa "$(native_isa)"
  build_dir=$root/$1
  CXX=clang++-14 LDFLAGS=$sanitizers CXXFLAGS="$sanitizers $2 -D_GLIBCXX_ASSERTIONS -w" \
    configure clang-14 libclang-rt-14-dev llvm-14 python3
}

# Builds the named targets, in silence when they are up to date.
build() {
  [[ $(ninja -C "$build_dir" -n "$@" 2>&1) == *'no work to do'* ]] ||
    flock "$build_dir/build.lock" ninja -C "$build_dir" -j "$(nproc)" "$@" >&2 </dev/null
}
