find_package(fmt REQUIRED GLOBAL)
find_package(OpenSSL REQUIRED GLOBAL)
find_package(ICU REQUIRED COMPONENTS uc GLOBAL)
figrender_module(base fmt::fmt OpenSSL::Crypto ICU::uc Threads::Threads)
