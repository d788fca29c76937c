name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

# Both jobs run in the Debian that the .deb is for, and whose fonts and jars every package carries.
jobs:
  newest-libraries:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # The tests look for processes that are left over, so something has to reap them.
      options: --init
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends git curl ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/test-newest.sh

  packages:
    needs: newest-libraries
    runs-on: ubuntu-24.04
    container: debian:12
    permissions:
      contents: write
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends git gh curl ca-certificates bzip2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the tag is this version
        run: test "v$(scripts/version.sh)" = "$GITHUB_REF_NAME"
      - name: Write this repository's name into the example workflows
        run: sed -i "s|OWNER/figrender@.*|$GITHUB_REPOSITORY@$GITHUB_REF_NAME|" docs/workflows/*.yml
      - run: packaging/package.sh
      - run: packaging/try-packages.sh
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes build/packages/* docs/workflows/*.yml packaging/Dockerfile
        env:
          GH_TOKEN: ${{ github.token }}
