#pragma once

// For the kinds whose text may be SVG.

#include "producers/producer.hpp"
#include "producers/reader.hpp"

namespace figrender::drawn {

const Reader& reader();
std::unique_ptr<Producer> make_producer(const ProducerOptions& options);

} // namespace figrender::drawn
