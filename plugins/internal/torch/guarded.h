#pragma once
#include <cstring>
#include <exception>

// guarded turns an exception into a message for Go.
template <class Work> char *guarded(Work work) {
  try {
    work();
    return nullptr;
  } catch (const std::exception &error) {
    return strdup(error.what());
  }
}
