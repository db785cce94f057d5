# shellcheck shell=bash
# What ./akin and the scripts share. The caller sets $root to the checkout.
: "${root:?}"

is_jdk25() {
  [[ -x $1/bin/javac ]] && grep -qsE '^JAVA_VERSION="25[."]' "$1/release"
}

# Sets JAVA_HOME to an installed JDK 25, whichever Java is the default.
find_jdk() {
  local home javac
  javac=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
  for home in "${JAVA_HOME:-}" "${javac%/bin/javac}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${CONDA_PREFIX:-}/lib/jvm" "$root/.cache/jdk/lib/jvm"; do
    if is_jdk25 "$home"; then
      export JAVA_HOME=$home
      return 0
    fi
  done
  return 1
}

fail() {
  echo "akin: $1" >&2
  exit 1
}

need_jdk() {
  find_jdk || fail "JDK 25 was not found; install one (from adoptium.net, or 'sdk install java 25-tem'), or set JAVA_HOME to it."
}

maven() {
  command -v mvn >/dev/null || fail "Maven was not found; install it ('apt install maven', or 'brew install maven')."
  (cd "$root" && mvn --batch-mode --no-transfer-progress "$@")
}

stamp=$root/cli/target/built

is_built() {
  [[ -f $stamp && -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main -newer "$stamp" -print -quit) ]]
}

# Builds the jars, unless they are newer than all sources.
build() {
  is_built && return
  mkdir -p "$root/.cache"
  (
    # Several services may be started at once from a fresh clone.
    command -v flock >/dev/null && flock 9
    is_built && exit
    echo "Building Akin; the first time, this takes a minute or two." >&2
    if ! maven --quiet -Dquick clean package >"$root/.cache/build.log" 2>&1 </dev/null; then
      cat "$root/.cache/build.log" >&2
      fail "the build failed."
    fi
    touch "$stamp"
  ) 9>"$root/.cache/build.lock"
}

# Sets $venv to a Python environment that has the packages of a requirements file. A second argument
# names an environment of its own.
python_env() {
  venv=$root/.cache/${2:-venv}
  local installed=$venv/${1//\//-}
  if ! cmp -s "$root/$1" "$installed"; then
    python3 -m venv "$venv" || fail "Python 3.11 or newer is needed, with its venv module."
    "$venv/bin/pip" install --quiet --no-compile --requirement "$root/$1"
    cp "$root/$1" "$installed"
  fi
}
