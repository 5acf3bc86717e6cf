#!/usr/bin/env bash
# The compiler launcher behind kiln_enable_device_import:
#
#     kiln-device-import.bash MODULES CACHE COMPILER ARGUMENTS...
#
# Clang reads a kernel's source once for the host and once for each architecture. Each pass needs interfaces
# compiled for its own side with its own flags, and only the finished command shows those flags. So this
# brings the interfaces of MODULES up to date in CACHE, then runs the command with them.
set -euo pipefail
modules=$1 cache=$2 compiler=$3
shift 3

fail() {
    echo "kiln_enable_device_import: $*" >&2
    exit 1
}

flags=()   # Those that shape an interface.
offload=() # Those that choose the architectures.
host_link= # Where the exported compile command says that the host's interfaces are.

sort_arguments() {
    local expanded
    while (($#)); do
        case $1 in
        @*)
            mapfile -d '' expanded < <(xargs printf '%s\0' <"${1#@}")
            sort_arguments "${expanded[@]}"
            ;;
        --offload-arch=* | --no-offload-arch=* | --cuda-gpu-arch=* | --no-cuda-gpu-arch=*) offload+=("$1") ;;
        -fprebuilt-module-path=*/kiln-host) host_link=${1#*=} ;;
        -Xarch_* | -Xclang | -Xcuda-ptxas | -mllvm) # These travel with the next argument.
            [[ $2 == */kiln-host ]] || { flags+=("$1" "$2") && shift; }
            ;;
        -Wp,*) flags+=("$1") ;;
        -W* | -nogpuinc | -MD | -MMD | -save-temps* | --save-temps* | --offload-*-only | --cuda-*-only) ;;
        -c | -S | -o | -MF | -MT) shift ;; # CMake puts the source after -c or -S.
        # Nothing may come before a unit's `module;`.
        -include) shift ;;
        *) flags+=("$1") ;;
        esac
        shift
    done
}

# The driver knows what `native` and a list with commas stand for.
architectures() {
    "$compiler" "${flags[@]}" "${offload[@]}" -w -ccc-print-phases -c /dev/null 2>&1 |
        sed -nE 's/.*\(device-(hip|cuda), (.+)\)$/\2/p' | sort -u
}

# Each module after those that it imports.
modules_in_order() {
    awk '{ sub(/;.*/, "") }
         /^export module / { module = $NF; print module, module }
         /^(export )?import / { print $NF, module }' "$modules"/*.cppm | tsort
}

# Compiles the module $2 into the folder $1. kiln needs no vendor header, which would take seconds to read for
# each module. Clang's GPU wrappers of the standard headers do need one, so they go too.
compile_interface() {
    "$compiler" "${flags[@]}" "${@:3}" -w -nogpuinc -nobuiltininc -isystem "$builtin_headers" \
        -Xclang -dependency-file -Xclang "$1/$2.d" -Xclang -MT -Xclang "$2" -Xclang -sys-header-deps \
        -fprebuilt-module-path="$1" -S -Xclang -emit-module-interface -o "$1/$2.pcm" "$modules/$2.cppm"
}

# Makes the interfaces in the folder $1, unless all the files that went into them are unchanged.
update_interfaces() {
    local folder=$1 module
    mkdir -p "$folder"
    exec 9>"$folder/lock"
    flock 9
    sha256sum --check --status "$folder/inputs" 2>/dev/null && return
    rm -f "$folder"/{inputs,*.d,*.pcm}
    for module in $(modules_in_order); do
        compile_interface "$folder" "$module" "${@:2}"
    done
    sed -E 's/^[a-z_.]+://; s/\\$//; s/["'\'']/\\&/g' "$folder"/*.d | xargs printf '%s\0' | sort -zu |
        xargs -0 sha256sum >"$folder/inputs.new"
    mv "$folder/inputs.new" "$folder/inputs"
}

sort_arguments "$@"
((${#offload[@]})) || fail "the compile command names no GPU architecture, and each needs its own interfaces.
Set CMAKE_HIP_ARCHITECTURES (such as gfx942) or CMAKE_CUDA_ARCHITECTURES (such as 90)."
# Where the driver rejects the flags, it says why better than this script could.
found=$(architectures) || exec "$compiler" "$@"
mapfile -t sides <<<"host"$'\n'"$found"

key=$({ "$compiler" --version && printf '%s\n' "$modules" "${flags[@]}"; } | sha256sum)
set=$cache/${key:0:12}
builtin_headers=$("$compiler" -print-resource-dir)/include

jobs=() imports=()
for side in "${sides[@]}"; do
    if [[ $side == host ]]; then
        update_interfaces "$set/$side" --offload-host-only "${offload[@]}" &
    else
        update_interfaces "$set/$side" --offload-device-only --offload-arch="$side" &
        imports+=("-Xarch_$side" -fprebuilt-module-path="$set/$side")
    fi
    jobs+=($!)
done
failed=0
for job in "${jobs[@]}"; do
    wait "$job" || failed=1
done
((!failed)) || fail "kiln's modules do not compile with this target's flags: ${flags[*]}"
if [[ $host_link ]]; then
    mkdir -p "${host_link%/*}"
    ln -sfn "$set/host" "$host_link"
fi

# The object depends on all that the interfaces do.
while read -r _ input; do
    imports+=(-Xclang -fdepfile-entry="$input")
done <"$set/host/inputs"
exec "$compiler" -Xarch_host -fprebuilt-module-path="$set/host" "${imports[@]}" "$@"
