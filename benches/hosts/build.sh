# shellcheck shell=bash
# Builds the host in a language, `c` or `csharp`, and says where it is. Source it from `benches`.

need_host() {
  cargo build --release --quiet --manifest-path ../Cargo.toml --package aggro-ffi --target-dir ../target
  if [ "$1" = c ]; then
    export AGGRO_C_HOST="$PWD/../target/release/c-host"
    cc -O2 hosts/host.c -I ../crates/aggro-ffi/include -L ../target/release -laggro_ffi \
      "-Wl,-rpath,$PWD/../target/release" -o "$AGGRO_C_HOST"
    return
  fi
  # shellcheck source=unity/Dotnet~/dotnet.sh
  source ../unity/Dotnet~/dotnet.sh
  need_dotnet
  dotnet build hosts/csharp --configuration Release --nologo --verbosity quiet --consoleLoggerParameters:NoSummary >&2
  export AGGRO_CSHARP_HOST="$PWD/../target/dotnet/bin/Host/release/Host.dll"
}
