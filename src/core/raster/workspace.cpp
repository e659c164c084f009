#include "core/raster/workspace.h"

#include "core/raster/alpha_map.h"

namespace undula {
namespace {

// Skipped code leaves registers unwritten, and vectors run past the last vertex. What they hold
// never reaches a pixel, but it should not be undefined.
Word* take_zeros(Arena& arena, uint32_t count) {
  const std::span<Word> words = arena.take<Word>(count);
  std::fill(words.begin(), words.end(), 0);
  return words.data();
}

/// A tile's draws take turns, as a light's passes do, and each change of program would decode it
/// again.
std::span<DecodedProgram> take_decoded_programs(const WorkspaceSizes& sizes, Arena& arena) {
  constexpr size_t ample_count = 8;
  if (sizes.lane_count == 1) return {};
  const size_t count = sizes.has_ample_memory ? ample_count : 1,
               steps_in_each = sizes.instructions + 1;
  const std::span programs = arena.take<DecodedProgram>(count);
  const std::span steps = arena.take<ChainStep>(count * steps_in_each);
  for (size_t index = 0; index < count && arena.fits(); ++index)
    programs[index] = {&steps[index * steps_in_each]};
  return programs;
}

LevelCache* take_level_cache(size_t words, size_t samples_for_each_texel, Arena& arena) {
  const std::span cache = arena.take<LevelCache>(1);
  const std::span memory = arena.take<Word>(words);
  return arena.fits() ? new (cache.data()) LevelCache(memory, samples_for_each_texel) : nullptr;
}

FragmentMemory take_fragment_memory(const WorkspaceSizes& sizes, uint32_t uniforms, Arena& arena) {
  FragmentMemory memory;
  memory.uniforms = take_zeros(arena, uniforms * sizes.lane_count);
  memory.triangle_table =
      take_zeros(arena, varying_row(round_up(sizes.varyings, 4)) * sizes.quad_row_size());
  memory.smooth_inputs = arena.take<SmoothInput>(sizes.fragment_inputs).data();
  memory.blocks =
      arena.take<std::byte>((sizes.batch_quads() + 1) * covered_block_size(sizes.lane_count))
          .data();
  memory.quads = take_zeros(arena, sizes.quad_row_size());
  memory.triangles = take_zeros(arena, sizes.quad_row_size());
  memory.programs = take_decoded_programs(sizes, arena);
  return memory;
}

AmplifierMemory take_amplifier_memory(const WorkspaceSizes& sizes, Arena& arena) {
  AmplifierMemory memory;
  for (size_t index = 0; index < memory.programs.size(); ++index) {
    const auto [uniforms, registers] = sizes.amplifying_programs[index];
    memory.programs[index].uniforms = take_zeros(arena, uniforms * sizes.lane_count);
    memory.programs[index].registers = take_zeros(arena, registers * sizes.batch_size);
    memory.programs[index].decoded = take_decoded_programs(sizes, arena);
  }
  memory.vertex_values = take_zeros(arena, sizes.stage_values * sizes.vertex_capacity());
  memory.domain_values = take_zeros(arena, sizes.stage_values * sizes.vertex_capacity());
  memory.lane_corners = take_zeros(arena, sizes.batch_size);
  memory.points = arena.take<DomainPoint>(max_cluster_vertices).data();
  memory.point_patches = take_zeros(arena, max_cluster_vertices);
  memory.point_cache =
      reinterpret_cast<uint8_t*>(take_zeros(arena, (1U << point_cache_bits) / sizeof(Word)));
  memory.domain_triangles = take_zeros(arena, max_cluster_triangles);
  memory.strip_primitives = take_zeros(arena, max_cluster_vertices);
  return memory;
}

void grow(uint32_t& size, uint32_t needed) { size = std::max(size, needed); }

}  // namespace

void WorkspaceSizes::include(const RasterPass& pass) {
  grow(tile_planes, pass.plane_count());
  grow(samples, pass.samples);
  grow(color_words, pass.color_words());
}

void WorkspaceSizes::include(const ShaderStages& stages) {
  grow(vertex_uniforms, stages.vertex.uniform_count);
  grow(fragment_uniforms, stages.fragment.uniform_count);
  grow(visibility_uniforms, stages.visibility.uniform_count);
  for (const Program* program : {&stages.vertex, &stages.fragment, &stages.visibility}) {
    grow(registers, program->register_count);
    grow(instructions, program->lane_code.count);
  }
  grow(varyings, stages.varying_count);
  grow(fragment_inputs, std::max(stages.fragment.inputs.count, stages.visibility.inputs.count));
  has_visibility_programs = has_visibility_programs || stages.visibility.outputs.count > 0;

  const Amplification& more = stages.amplification;
  if (!more.is_used()) return;
  amplifies = true;
  ProgramSize* size = amplifying_programs.data();
  for (const Program* program : {&more.hull, &more.domain, &more.geometry}) {
    grow(size->uniforms, program->uniform_count);
    grow(size->registers, program->register_count);
    grow(instructions, program->lane_code.count);
    ++size;
  }
  grow(stage_values, std::max(stages.vertex.outputs.count, more.domain.outputs.count));
  include(Topology::Triangles, max_cluster_vertices, max_cluster_triangles);
}

void WorkspaceSizes::include(Topology topology, uint32_t vertices, uint32_t primitives) {
  if (topology != Topology::Triangles) {
    vertices += 4 * std::clamp<uint32_t>(primitives, 1, most_widened);
    primitives = 2 * most_widened;
  }
  grow(cluster_vertices, vertices);
  grow(cluster_triangles, primitives);
}

Workspace::Workspace(const WorkspaceSizes& sizes, Arena& arena) {
  const uint32_t lanes = sizes.lane_count, vertices = sizes.vertex_capacity();
  registers = take_zeros(arena, sizes.registers * sizes.register_size());

  vertex_uniforms = take_zeros(arena, sizes.vertex_uniforms * lanes);
  vertex_planes = take_zeros(arena, (sizes.varyings + ScreenPlanes + VertexVaryings) * vertices);
  cull_vertices = take_zeros(arena, 4 * vertices);
  if (lanes > 1) transposed_vertices = take_zeros(arena, 4 * vertices);
  for (Word** row :
       {&kept.first_pixels, &kept.last_pixels, &kept.corners, &kept.facing_areas, &kept.ids}) {
    *row = take_zeros(arena, sizes.triangle_capacity() + lanes);
  }
  vertex_programs = take_decoded_programs(sizes, arena);
  if (sizes.amplifies) amplifier = take_amplifier_memory(sizes, arena);

  // Loads from tables of blocks may run a little over.
  const uint32_t blocks =
      stored_tile_width(sizes.tile_width, lanes) * sizes.tile_height / (4 * lanes);
  tile = take_zeros(
      arena, sizes.tile_planes * tile_plane_size(sizes.tile_width, sizes.tile_height, lanes));
  if (lanes > 1) farthest_depths = take_zeros(arena, blocks + 4 * lanes);
  if (sizes.is_compiled) {
    color.uniforms = take_zeros(arena, sizes.fragment_uniforms);
    queued_spans = arena.take<Span>(sizes.queue_spans()).data();
    queued_triangles = arena.take<QueuedTriangle>(sizes.queue_triangles()).data();
    return;
  }
  queued_blocks = arena.take<std::byte>(sizes.queue_blocks() * covered_block_size(lanes)).data();
  queued_draws = arena.take<QueuedDraw>(sizes.queue_draws()).data();
  overwritten =
      arena.take<std::byte>(uint64_t{blocks} * sizes.samples * coverage_size(lanes)).data();

  color = take_fragment_memory(sizes, sizes.fragment_uniforms, arena);
  if (sizes.has_visibility_programs) {
    visibility = take_fragment_memory(sizes, sizes.visibility_uniforms, arena);
  }
  quad_rows = take_zeros(arena, 4 * sizes.color_words * sizes.quad_row_size());
  if (lanes == 1 || !sizes.has_ample_memory) return;
  linear_levels = take_level_cache(2 * LinearLevel::most_texels * LinearLevel::texel_words,
                                   LinearLevel::samples_for_each_texel, arena);
  alpha_maps = take_level_cache(LevelCache::most_entries * AlphaMap::word_count, 1, arena);
}

void Statistics::add(const Statistics& other) {
  vertices += other.vertices;
  triangles += other.triangles;
  quads += other.quads;
  batch_room += other.batch_room;
  for (size_t phase = 0; phase < ticks.size(); ++phase) ticks[phase] += other.ticks[phase];
}

Rasterizer Rasterizer::lay_out(const WorkspaceSizes& sizes, const Workers& workers, Arena& arena) {
  const std::span<Workspace> workspaces = arena.take<Workspace>(workers.count);
  for (uint32_t worker = 0; worker < workers.count; ++worker) {
    const Workspace workspace(sizes, arena);
    if (arena.fits()) new (&workspaces[worker]) Workspace(workspace);
  }
  return {sizes, workers, workspaces};
}

Statistics Rasterizer::statistics() const {
  Statistics total;
  for (const Workspace& workspace : workspaces) total.add(workspace.statistics);
  return total;
}

void Rasterizer::begin_frame() {
  for (Workspace& workspace : workspaces) {
    workspace.statistics = {};
    workspace.endless_loop = nullptr;
    for (LevelCache* const cache : {workspace.linear_levels, workspace.alpha_maps}) {
      if (cache != nullptr) cache->clear();
    }
  }
  packet_cache.forget();
}

const Instruction* Rasterizer::endless_loop() const {
  for (const Workspace& workspace : workspaces) {
    if (workspace.endless_loop != nullptr) return workspace.endless_loop;
  }
  return nullptr;
}

}  // namespace undula
