# The toolchain of a release. conda-forge would use its own pins instead.
c_compiler_version:
  - if: linux
    then: "13"
cxx_compiler_version:
  - if: linux
    then: "13"
c_stdlib:
  - if: linux
    then: sysroot
    else: macosx_deployment_target
# The oldest glibc or macOS that the packages run on.
c_stdlib_version:
  - if: linux
    then: "2.28"
    else: "13.3"
