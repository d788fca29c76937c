#!/usr/bin/env bash
# Times figrender beside stock PlantUML on a copy of a project: benchmark.sh PROJECT [RUNS]
# With $TARBALL, the first run of that package is timed too, beside stock on the package's Java.
# For one of over 100 sources, only the full build and `verify --since` are timed.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=scripts/benchmark-common.sh
source "$(dirname "$0")/benchmark-common.sh"

runs=${2:-5}
project=$(realpath "${1:?usage: benchmark.sh PROJECT [RUNS]}")
TARBALL=${TARBALL:+$(realpath "$TARBALL")}
cp -R "$project" "$scratch/project"
chmod -R u+w "$scratch/project"
cd "$scratch/project"

# Twice, because the second run makes the class-data archive.
time_of "$figrender" --force >/dev/null
time_of "$figrender" --force >/dev/null
tool() { "$figrender" doctor | sed -nE "s|^ok +$1 +[^ ]+ +||p"; }
java=$(tool java)
jar=$(tool plantuml)
mapfile -t sources < <(grep -rlE '^plantuml = ' figrender.lock | xargs -d '\n' grep -l '^\[outputs\]' |
    sed 's|^figrender.lock/||; s|\.toml$||' | sort)

# Stock PlantUML fetches URLs, so it runs with no network.
stock() {
    unshare --map-root-user --net "$java" -Djava.awt.headless=true -jar "$jar" \
        -tsvg -charset UTF-8 -o "$scratch/stock" "$@" || (($? == 200)) # It could not draw one of them.
}

row() { # WORK AGAINST OURS THEIRS
    awk -v ours="$3" -v theirs="$4" -v text="| $1 | $(ms "$3") | $2 | $(ms "$4") |" \
        'BEGIN { printf (theirs / ours < 100 ? "%s %.1f× |\n" : "%s %.0f× |\n"), text, theirs / ours }'
}

with_empty_cache() { XDG_CACHE_HOME=$(mktemp -d -p "$scratch") "$@"; }

# As in CI: a package that has just been unpacked, and no cache.
time_first_run() (
    cd "$(mktemp -d -p "$scratch")"
    tar --extract --touch --strip-components 1 --one-top-level=package --file "$TARBALL"
    cp -R "$project" project && chmod -R u+w project && cd project
    sync
    time_of env -i HOME="$PWD/../home" ../package/bin/figrender --force >>"$scratch/first"
    tools=$PWD/../package/share/figrender/tools
    java=$(echo "$tools"/java/*/bin/java) jar=$(echo "$tools"/plantuml/*/plantuml.jar)
    GRAPHVIZ_DOT=$(echo "$tools"/graphviz/*/bin/dot) time_of stock "${sources[@]}" >>"$scratch/stock-packaged"
    rm -rf ../package
)

# As for a pull request that touches one figure.
git init --quiet
git add --all
git -c user.name=benchmark -c user.email=benchmark@localhost commit --quiet --message figures
echo >>"${sources[${#sources[@]} / 2]}"
time_of "$figrender" >/dev/null
"$figrender" verify --since HEAD 2>&1 | grep ' 1 rendered' >/dev/null

for ((run = 0; run < runs; run++)); do
    time_of "$figrender" verify --since HEAD >>"$scratch/since"
    time_of stock "${sources[@]}" >>"$scratch/stock-all"
    time_of "$figrender" --force >>"$scratch/all"
    time_of with_empty_cache "$figrender" --force >>"$scratch/cold"
done
all=$(median <"$scratch/all")
stock_all=$(median <"$scratch/stock-all")

echo "| Work | figrender | Against | Stock | Ratio |"
echo "|---|--:|---|--:|--:|"
row "all ${#sources[@]}, \`--force\`" "one JVM for all" "$all" "$stock_all"
row "all ${#sources[@]}, with an empty cache" "one JVM for all" "$(median <"$scratch/cold")" "$stock_all"
if [[ -n ${TARBALL:-} ]]; then
    for ((run = 0; run < runs; run++)); do time_first_run; done
    row "all ${#sources[@]}, first run of the tarball" "one JVM for all" "$(median <"$scratch/first")" \
        "$(median <"$scratch/stock-packaged")"
fi
row "\`verify --since\`, one changed" "one JVM for all" "$(median <"$scratch/since")" "$stock_all"
if ((${#sources[@]} > 100)); then
    printf '\nfigrender and its JVMs use at most %s MB.\n' "$(peak_megabytes "$figrender" --force --quiet)"
    exit
fi

per_file=0
for source in "${sources[@]}"; do
    time=$(time_of stock "$source")
    per_file=$((per_file + time))
    echo "$time" >>"$scratch/stock-one"
    time_of "$figrender" --force "$source" >>"$scratch/one"
done
stock_one=$(median <"$scratch/stock-one")
row "all ${#sources[@]}, \`--force\`" "one JVM per file" "$all" "$per_file"
row "one figure, \`--force\`" "one run" "$(median <"$scratch/one")" "$stock_one"
row "\`check\`" "one JVM per file" "$(median_of 21 "$figrender" check)" "$per_file"
row "\`build\`, nothing stale" "one JVM per file" "$(median_of 21 "$figrender" build)" "$per_file"

start_watching
for ((run = 0; run < 3; run++)); do
    for source in "${sources[@]}"; do
        save_and_wait "$source" "$(sed "/^footer save /d; s/^@end/footer save $run\n&/" "$source")"
        sleep 0.2
    done
done >"$scratch/saves"
row "\`watch\`, save to SVG" "one run" "$(median <"$scratch/saves")" "$stock_one"

ticks() { for id in $(family_of "$watcher"); do cat "/proc/$id/stat"; done | awk '{ sum += $14 + $15 } END { print sum }'; }
sleep 2
before=$(ticks)
sleep 20
awk -v ticks="$(($(ticks) - before))" -v rate="$(getconf CLK_TCK)" \
    'BEGIN { printf "\nIdle, watch and its JVM use %.2f%% of a core.\n", ticks / rate / 20 * 100 }'
