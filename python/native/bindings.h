#pragma once

// The extension module `outflank._core`. Games, positions and records are public as they are bound here. The
// rest is private, and the typed classes of python/outflank wrap it.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/in_range.h"
#include "common/settings.h"
#include "common/tensor_file.h"
#include "rules/square.h"

namespace outflank::python {

namespace nb = nanobind;
using namespace nb::literals;

// A signature can name only the classes that were bound before it, so they are bound in this order.
void bind_rules(nb::module_& module);
void bind_records(nb::module_& module);
void bind_book(nb::module_& module);
void bind_solver(nb::module_& module);
void bind_players(nb::module_& module);
void bind_match(nb::module_& module);
void bind_selfplay(nb::module_& module);
void bind_vector_env(nb::module_& module);
void bind_weights(nb::module_& module);

using Array = nb::ndarray<nb::numpy, float>;
using Arrays = std::map<std::string, Array>;
using InputArray = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;
using Options = std::map<std::string, nb::object>;

// NumPy takes over the tensors' memory, with no copy.
Array to_numpy(Tensor tensor);
Arrays to_numpy(TensorFile file);

std::vector<std::int64_t> shape_of(const InputArray& array);

// Sets each key to its value's str(). None keeps the default.
void set_options(const Settings& settings, const Options& options);

std::vector<std::string> names_of(const std::vector<Move>& moves, int size);

// Throws InputError if the name is not a move on this board.
Move named_move(const std::string& name, int size);

}  // namespace outflank::python
