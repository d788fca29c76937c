name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write

jobs:
  packages:
    runs-on: ubuntu-latest
    # The oldest supported system, since the tarball runs only on its glibc or a later one.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends git gh curl ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Write this repository's name into the example workflows
        run: sed -i "s|OWNER/figrender@.*|$GITHUB_REPOSITORY@$GITHUB_REF_NAME|" docs/workflows/*.yml
      - run: packaging/package.sh
      - name: Check that the tag is this version
        run: test "$(build/figrender --version)" = "figrender ${GITHUB_REF_NAME#v}"
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes build/packages/* docs/workflows/*.yml packaging/Dockerfile
        env:
          GH_TOKEN: ${{ github.token }}
