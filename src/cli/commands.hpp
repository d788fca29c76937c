#pragma once

// One file per command. Each returns its exit status, or throws if it cannot run.

#include "cli/reporter.hpp"

namespace figrender {

int run_build(const Options& options, Reporter& reporter);
int run_check(const Options& options, Reporter& reporter);
int run_verify(const Options& options, Reporter& reporter);
int run_watch(const Options& options, Reporter& reporter);
int run_lint(const Options& options, Reporter& reporter);
int run_translate(const Options& options, Reporter& reporter);
int run_diff(const Options& options, Reporter& reporter);
int run_export(const Options& options, Reporter& reporter);
int run_init(const Options& options, Reporter& reporter);
int run_setup(const Options& options, Reporter& reporter);
int run_doctor(const Options& options, Reporter& reporter);

} // namespace figrender
