# shellcheck shell=bash
# How ./run and its scripts for the page and for Windows get what they need. It is sourced, not run.

# Compilers and sources that apt does not install are kept here.
downloads=${XDG_CACHE_HOME:-$HOME/.cache}/efield

# The libraries that are only headers, and the font. Every platform takes them from this system.
# shellcheck disable=SC2034 # used by the scripts that source this one
portable_packages=(cmake ninja-build ccache libglm-dev nlohmann-json3-dev libcli11-dev libfmt-dev libfast-float-dev
  libeigen3-dev libutfcpp-dev libstb-dev fonts-dejavu-core)

say() { printf '%s\n' "$*" >&2; }

install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This system has no apt; docs/building.md lists the libraries to install."
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Unpacks the upstream sources of these Debian source packages into $downloads/sources/NAME. It uses the
# system's own Debian mirrors, through a private list, and so changes nothing of apt's.
fetch_sources() {
  local name missing=() scratch
  for name in "$@"; do
    [[ -d $downloads/sources/$name ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  install_packages xz-utils bzip2
  say "Fetching the sources of ${missing[*]}"
  scratch=$(mktemp -d)
  mkdir -p "$scratch/lists/partial" "$downloads/sources"
  # shellcheck disable=SC2016 # apt fills these in
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' 'Component: main' | grep -E '/debian(-security)?/ ' | sort -u >"$scratch/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2
  for name in "${missing[@]}"; do
    (cd "$scratch" && "${apt[@]}" source --tar-only --download-only "$name" >&2)
    mkdir "$scratch/$name"
    tar -xf "$(find "$scratch" -name "${name}_*.orig.tar.*" ! -name '*.asc')" --strip-components=1 -C "$scratch/$name"
    mv "$scratch/$name" "$downloads/sources/"
  done
  rm -rf "$scratch"
}
