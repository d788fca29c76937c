find_package(fmt REQUIRED GLOBAL)
find_package(OpenSSL REQUIRED GLOBAL)
find_package(ICU REQUIRED COMPONENTS uc i18n GLOBAL)
find_package(FastFloat REQUIRED GLOBAL)
figrender_module(base FastFloat::fast_float fmt::fmt OpenSSL::Crypto ICU::uc ICU::i18n Threads::Threads)

# OpenSSL's EVP interface loads its configuration and providers, which costs milliseconds at start
# and megabytes in a static binary. Its older, direct SHA-256 does neither.
target_compile_definitions(figrender_base PRIVATE OPENSSL_SUPPRESS_DEPRECATED)
