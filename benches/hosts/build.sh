# shellcheck shell=bash
# Builds the hosts in other languages, and says where they are. Source it from `benches`.

need_c_host() {
  cargo build --release --quiet --manifest-path ../Cargo.toml --package aggro-ffi
  mkdir -p target
  export AGGRO_C_HOST="$PWD/target/c-host"
  cc -O2 hosts/host.c -I ../crates/aggro-ffi/include -L ../target/release -laggro_ffi \
    "-Wl,-rpath,$PWD/../target/release" -o "$AGGRO_C_HOST"
}

need_csharp_host() {
  # shellcheck source=unity/Dotnet~/dotnet.sh
  source ../unity/Dotnet~/dotnet.sh
  need_dotnet
  cargo build --release --quiet --manifest-path ../Cargo.toml --package aggro-ffi
  dotnet build hosts/csharp --configuration Release --nologo --verbosity quiet >&2
  export AGGRO_CSHARP_HOST="$PWD/../target/dotnet/bin/Host/release/Host.dll"
}
