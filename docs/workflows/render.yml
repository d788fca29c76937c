# Renders for authors who cannot, and commits the figures to the branch that they pushed.
#
# A commit that is pushed with GitHub's own token starts no checks, and required ones then wait for
# ever. So add the secret FIGRENDER_PUSH_TOKEN: a token that may write this repository's contents.
name: render figures
on:
  push:
    branches: ["**", "!main"]
permissions:
  contents: write
concurrency: render-${{ github.ref }}

jobs:
  render:
    # Its own commit starts it again, and a generator that is not deterministic would never let it end.
    if: github.event.head_commit.author.name != 'github-actions[bot]'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/figrender@v0.2.0
        with:
          command: build
          arguments: --prune
      - name: Commit what changed
        env:
          GH_TOKEN: ${{ secrets.FIGRENDER_PUSH_TOKEN || github.token }}
          STARTS_CHECKS: ${{ secrets.FIGRENDER_PUSH_TOKEN != '' }}
        run: |
          git add --all
          git diff --cached --quiet && exit
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message 'Render figures'
          gh auth setup-git
          git push
          if [ "$STARTS_CHECKS" = false ]; then
            echo '::warning::The new commit starts no checks. Add the secret FIGRENDER_PUSH_TOKEN, or close and reopen the pull request.'
          fi
