#include "producers/producer.hpp"

#include "producers/reader.hpp"

namespace figrender {

std::string Task::read_source() const {
    return read_text_of(project, source, reader);
}

} // namespace figrender
