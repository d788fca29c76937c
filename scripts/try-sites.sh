#!/bin/sh
# Takes small bilingual sites through `init`, a build, `lint` and the real MkDocs, Sphinx and
# mdBook, and checks that each page ends up showing the figure in its own language. Not part of CI.
#
# Usage: scripts/try-sites.sh [FIGRENDER]     (default: build/figrender)
# Unless all three builders are on PATH, they are installed from conda-forge for this run.
set -eu

figrender=$(realpath "${1:-build/figrender}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if ! { command -v mkdocs && command -v sphinx-build && command -v mdbook; } > /dev/null; then
    "$(dirname "$0")/conda-environment.sh" "$work/tools" mkdocs sphinx mdbook
    PATH=$work/tools/bin:$PATH
fi

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    file=$1
    shift
    printf '%s\n' "$@" > "$file"
}

begin() {
    site=$1
    mkdir "$work/$site"
    cd "$work/$site"
}

# render SUFFIX: the suffix is how this site spells Chinese, which init has to find out by itself.
render() {
    "$figrender" init -q
    put figures/call.en.puml @startuml 'a -> b : place an order' @enduml
    put "figures/call.$1.puml" @startuml 'a -> b : 提交订单' @enduml
    "$figrender" -q
    "$figrender" lint -q --strict
}

# shows PAGE TEXT: the figure that the built page refers to has that text.
shows() {
    source=$(sed -n 's/.*<img[^>]* src="\([^"]*call[^"]*\.svg\)".*/\1/p' "$1" | head -n 1)
    if ! grep -q "$2" "$(dirname "$1")/$source"; then
        echo "$site: $1 does not show a figure that says $2" >&2
        exit 1
    fi
    echo "$site: $1 shows $source ($2)"
}

# both_show ENGLISH_PAGE CHINESE_PAGE
both_show() {
    shows "$1" 'place an order'
    shows "$2" '提交订单'
}

rst_page() {
    put "$1" 'Guide' '=====' '' '.. figure:: img/call.svg' '   :alt: The call'
}

begin mkdocs-suffixes
put mkdocs.yml 'site_name: Trial'
put docs/index.md '# Guide' '![The call](img/call.svg)'
put docs/index.zh.md '# 指南' '![调用](img/call.zh.svg)'
render zh
mkdocs build --quiet --strict
both_show site/index.html site/index.zh/index.html

begin mkdocs-folders
put mkdocs.yml 'site_name: Trial'
put docs/en/index.md '# Guide' '![The call](img/call.svg)'
put docs/zh/index.md '# 指南' '![调用](img/call.svg)'
render zh
mkdocs build --quiet --strict
both_show site/en/index.html site/zh/index.html

begin mkdocs-adopted
put docs/zh/img/call.svg '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 40">' \
    '<text x="10" y="25">提交订单</text></svg>'
for language in en zh; do
    put "mkdocs-$language.yml" 'site_name: Trial' "docs_dir: docs/$language" "site_dir: site/$language"
    put "docs/$language/index.md" '# Guide' '![The call](img/call.svg)'
done
ln -s ../zh/img docs/en/img
"$figrender" init -q
put docs/zh/img/call.en.po 'msgid "提交订单"' 'msgstr "place an order"'
"$figrender" -q --overwrite
"$figrender" lint -q --strict
mkdocs build --quiet --strict -f mkdocs-en.yml
mkdocs build --quiet --strict -f mkdocs-zh.yml
both_show site/en/index.html site/zh/index.html

begin sphinx-gettext
put docs/conf.py "language = 'en'" "locale_dirs = ['locale/']"
rst_page docs/index.rst
put docs/locale/zh_CN/LC_MESSAGES/index.po 'msgid "Guide"' 'msgstr "指南"'
render zh_CN
sphinx-build -q -W docs out/en
sphinx-build -q -W -D language=zh_CN docs out/zh
both_show out/en/index.html out/zh/index.html

sed -i 's/call\.svg/call.*/' docs/index.rst
"$figrender" export -q --to pdf --beside
sphinx-build -q -W -b latex -D language=zh_CN docs out/latex
pdftotext out/latex/call.zh_CN.pdf - | grep '提交订单'

begin sphinx-projects
for language in en zh_CN; do
    put "docs/$language/conf.py" "language = '$language'"
    rst_page "docs/$language/index.rst"
done
render zh_CN
sphinx-build -q -W docs/en out/en
sphinx-build -q -W docs/zh_CN out/zh
both_show out/en/index.html out/zh/index.html

begin mdbook-one-book
put book.toml '[book]' 'title = "Trial"'
put src/SUMMARY.md '- [Guide](guide.md)' '- [指南](guide_zh.md)'
put src/guide.md '# Guide' '![The call](img/call.svg)'
put src/guide_zh.md '# 指南' '![调用](img/call.zh.svg)'
render zh
MDBOOK_LOG=warn mdbook build
both_show book/guide.html book/guide_zh.html

begin mdbook-two-books
for language in en zh; do
    put "$language/book.toml" '[book]' "language = \"$language\""
    put "$language/src/SUMMARY.md" '- [Guide](guide.md)'
    put "$language/src/guide.md" '# Guide' '![The call](img/call.svg)'
done
render zh
MDBOOK_LOG=warn mdbook build en
MDBOOK_LOG=warn mdbook build zh
both_show en/book/guide.html zh/book/guide.html
