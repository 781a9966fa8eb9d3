# shellcheck shell=bash
# Source this, then call need_dotnet: it puts the .NET 8 SDK on the PATH.

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false

# Later SDKs need NuGet to build for netstandard2.1, so only 8 will do.
need_dotnet() {
  [[ "$(dotnet --version 2>/dev/null)" != 8.* ]] || return 0
  local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/aggro/dotnet-8"
  if [ ! -x "$prefix/lib/dotnet/dotnet" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Install the .NET 8 SDK, or micromamba, which this then uses to fetch it." >&2
      return 1
    fi
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge dotnet-sdk=8 >&2
  fi
  export DOTNET_ROOT="$prefix/lib/dotnet" PATH="$prefix/lib/dotnet:$PATH"
}
