#pragma once

#include "producers/generator/runs.hpp"
#include "producers/producer.hpp"

namespace figrender::generator {

std::unique_ptr<Producer> producer_with(Runner runner);

} // namespace figrender::generator
