#include "capi/boundary.h"

#include <array>
#include <cstdio>
#include <new>

#include "alphabeta/solver/solver.h"

namespace outflank::capi {
namespace {

// Not a string, so that running out of memory can be reported too.
thread_local std::array<char, 2048> last_error;

outflank_status fail(outflank_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

}  // namespace

outflank_status report_exception() noexcept {
  try {
    throw;
  } catch (const InputError& error) {
    return fail(OUTFLANK_BAD_INPUT, error.what());
  } catch (const engine::Interrupted&) {
    return fail(OUTFLANK_STOPPED, "the search was stopped before it had a move");
  } catch (const alphabeta::SolveInterrupted&) {
    return fail(OUTFLANK_STOPPED, "the solver was stopped");
  } catch (const std::bad_alloc&) {
    return fail(OUTFLANK_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(OUTFLANK_FAILED, error.what());
  } catch (...) {
    return fail(OUTFLANK_FAILED, "an unknown failure");
  }
}

}  // namespace outflank::capi

const char* outflank_last_error() { return outflank::capi::last_error.data(); }

const char* outflank_version() { return OUTFLANK_VERSION; }
