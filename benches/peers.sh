# shellcheck shell=bash
# Finds or installs the peers that are not crates. Source it from this folder.

need_embree() {
  export EMBREE_DIR="${EMBREE_DIR:-$PWD/target/embree}"
  [ -d "$EMBREE_DIR/include/embree4" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "The ray rows need Embree 4: set EMBREE_DIR to its prefix, or install micromamba." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$EMBREE_DIR" --channel conda-forge embree=4 >&2
}

need_recast() {
  [ -d /usr/include/recastnavigation ] && return
  if [ "$(id -u)" != 0 ]; then
    echo "The navigation rows need Recast and Detour: sudo apt-get install librecast-dev" >&2
    exit 1
  fi
  (apt-get update -qq && apt-get install -y -qq librecast-dev) >&2
}
