# shellcheck shell=bash
# Shared by the benchmarks. Times are in microseconds.

export LC_ALL=C.UTF-8
figrender=${FIGRENDER:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/figrender}
scratch=$(mktemp -d)
watcher=
trap '[[ -z $watcher ]] || kill "$watcher"; rm -rf "$scratch"' EXIT

median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

# time_of COMMAND…
time_of() {
    local start=${EPOCHREALTIME/./}
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && return 1; }
    echo $((${EPOCHREALTIME/./} - start))
}

# median_of RUNS COMMAND…
median_of() {
    local run
    for ((run = 0; run < $1; run++)); do time_of "${@:2}"; done | median
}

ms() { awk -v time="$1" 'BEGIN { printf (time < 99500 ? "%.1f ms" : "%.0f ms"), time / 1000 }'; }

# Starts `figrender watch` in the current folder, with its lines on descriptor 3.
start_watching() {
    local line
    rm -f "$scratch/lines" && mkfifo "$scratch/lines"
    "$figrender" watch --port 0 >"$scratch/lines" 2>/dev/null &
    watcher=$!
    exec 3<"$scratch/lines"
    while read -r line <&3 && [[ $line != watching* ]]; do :; done
}

# save_and_wait FILE TEXT: the time from saving to the line that says the SVG is written.
save_and_wait() {
    local line start=${EPOCHREALTIME/./}
    printf '%s\n' "$2" >"$1"
    while read -r -t 60 line <&3; do
        [[ $line == *rendered*"$1"*.svg ]] && echo $((${EPOCHREALTIME/./} - start)) && return
    done
    echo "watch did not rebuild $1" >&2
    return 1
}

# family_of PID: a process and its JVMs.
family_of() { echo "$1" && { pgrep -P "$1" -x java || true; }; }

# megabytes FIELD PID: VmRSS or VmHWM, summed over a process and its JVMs.
megabytes() {
    local id
    for id in $(family_of "$2"); do cat "/proc/$id/status" 2>/dev/null || true; done |
        awk -v field="$1:" '$1 == field { sum += $2 } END { print int(sum / 1024) }'
}

# peak_megabytes COMMAND…
peak_megabytes() {
    local id sample peak=0
    "$@" 2>/dev/null &
    id=$!
    while sample=$(megabytes VmHWM "$id") && ((sample > 0)); do
        ((sample > peak)) && peak=$sample
        sleep 0.2
    done
    wait "$id"
    echo "$peak"
}
