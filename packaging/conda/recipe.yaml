# The release build. The tarball and the wheels are made from the package that it gives.
# packaging/package.sh fills in the version, and the address and hash of the source archive.
context:
  version: VERSION

recipe:
  name: figrender
  version: ${{ version }}

source:
  url: https://github.com/OWNER/figrender/releases/download/v${{ version }}/figrender-${{ version }}-source.tar.gz
  sha256: SHA256

build:
  number: 0

outputs:
  - package:
      name: figrender
    build:
      skip: win
      script:
        - cmake -B build -G Ninja ${CMAKE_ARGS} -DFIGRENDER_TESTS=OFF -DFIGRENDER_STATIC_CHECK=OFF -DFIGRENDER_THIRD_PARTY="$PWD/third-party"
        - cmake --build build --parallel "${CPU_COUNT}"
        - cmake --install build --strip
    requirements:
      build:
        - ${{ compiler('c') }}
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
        - cmake
        - ninja
        - openjdk 21.*
        - pkg-config
      host:
        - cairo
        - cli11
        - cpp-httplib
        - expat
        - fast_float
        - fmt
        - fontconfig
        - freetype
        - glib
        - graphviz
        - harfbuzz
        - icu
        - libgettextpo-devel
        - librsvg
        - libuv
        - libxml2-devel
        - nlohmann_json
        - openssl 3.*
        - pugixml
        - tomlplusplus
        - woff2
        - yaml
        - zlib
      run:
        - graphviz
        - openjdk >=21
        - plantuml >=1.2026.5
      # Only their headers or .pc files are used. Our plug-in for dot serves every Graphviz.
      ignore_run_exports:
        from_package:
          - expat
          - graphviz
          - libxml2-devel
          - zlib
    tests:
      - files:
          source:
            - figures/
            - figrender.toml
        script:
          - figrender doctor
          - figrender
          - figrender verify
          - figrender export --to pdf --out pdf

  - package:
      name: figrender-python
    build:
      noarch: python
      script: python -m pip install --no-deps --no-build-isolation ./packaging/python
    requirements:
      host:
        - hatchling
        - pip
        - python >=3.8
      run:
        - figrender ==${{ version }}
        - python >=3.8
    tests:
      - python:
          imports:
            - figrender.command

about:
  homepage: https://github.com/OWNER/figrender
  summary: Reproducible, CJK-aware SVG figures for bilingual documentation
  description: figrender-python holds the MkDocs plug-in and the Sphinx extension.
  license_file: third-party/licenses/
