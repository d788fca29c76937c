#pragma once

// For the kinds whose text may be a spec.

#include "producers/producer.hpp"
#include "producers/reader.hpp"

namespace figrender::spec {

const Reader& reader();
std::unique_ptr<Producer> make_producer(const ProducerOptions& options);

} // namespace figrender::spec
