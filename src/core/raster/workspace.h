// The memory of one worker. None of these sizes changes a pixel.
#pragma once

#include "core/raster/arena.h"
#include "core/raster/draw_plan.h"
#include "core/raster/packet_cache.h"
#include "core/raster/tessellator.h"
#include "core/raster/workers.h"
#include "core/vm/chain_step.h"
#include "core/vm/level_cache.h"

namespace undula {

inline constexpr uint32_t max_tile_size = 64;
inline constexpr uint32_t tile_size_step = 8;  ///< A multiple of any block's width and height.
inline constexpr uint32_t max_batch_size = 512;

/// Vertices that a cluster's planes keep free, for a clipped polygon.
inline constexpr uint32_t spare_vertices = 16;

/// The most lines or points that are widened into quads at a time.
inline constexpr uint32_t most_widened = (max_cluster_vertices - max_line_cluster_vertices) / 4;

// Sizes of what depends on the instruction set, for code that does not.
constexpr size_t coverage_size(uint32_t lane_count) { return divide_rounding_up(lane_count, 2); }
constexpr size_t covered_block_size(uint32_t lane_count) {
  return round_up(3 * sizeof(Word), coverage_size(lane_count)) +
         max_samples * coverage_size(lane_count);
}
/// At least a row of a tile's blocks.
constexpr uint32_t most_candidate_blocks(uint32_t lane_count) { return lane_count == 1 ? 40 : 160; }
/// With vectors, all tiles are stored as the widest is, so that offsets in them are constants.
constexpr uint32_t stored_tile_width(uint32_t width, uint32_t lane_count) {
  return lane_count == 1 ? width : max_tile_size;
}
/// In words. The padding keeps planes from being a multiple of 4 KB apart, which caches punish.
constexpr uint32_t tile_plane_size(uint32_t width, uint32_t height, uint32_t lane_count) {
  return stored_tile_width(width, lane_count) * height + (lane_count == 1 ? 0 : 80);
}
/// The words that each plane of a suspended frame takes.
constexpr uint64_t suspended_plane_size(uint32_t width, uint32_t height) {
  return uint64_t{round_up(width, tile_size_step)} * round_up(height, tile_size_step);
}

struct WorkspaceSizes {
  uint32_t lane_count = 1;
  uint32_t batch_size = max_batch_size;  ///< A multiple of four times lane_count.
  uint32_t tile_width = max_tile_size;   ///< Multiples of tile_size_step.
  uint32_t tile_height = max_tile_size;

  bool has_ample_memory = false;  ///< For caches.

  // The most that any pass needs.
  uint32_t tile_planes = 0;
  uint32_t samples = 1;
  uint32_t color_words = 1;
  uint32_t vertex_uniforms = 0;
  uint32_t fragment_uniforms = 0;
  uint32_t visibility_uniforms = 0;
  uint32_t registers = 0;
  uint32_t instructions = 0;  ///< Of lane code.
  uint32_t varyings = 0;
  uint32_t fragment_inputs = 0;
  uint32_t cluster_vertices = 0;
  uint32_t cluster_triangles = 0;
  bool has_visibility_programs = false;
  bool is_compiled = false;  ///< Generated code queues spans, and has no batches of them.

  struct ProgramSize {
    uint32_t uniforms = 0;
    uint32_t registers = 0;
  };
  bool amplifies = false;
  std::array<ProgramSize, 3> amplifying_programs;  ///< Hull, domain and geometry.
  uint32_t stage_values = 0;                       ///< That a vertex hands to one of those.

  /// Makes room for a pass with these attachments, for these programs, and for such a cluster.
  void include(const RasterPass& pass);
  void include(const ShaderStages& stages);
  void include(Topology topology, uint32_t vertices, uint32_t primitives);

  [[nodiscard]] uint32_t vertex_capacity() const {
    return round_up(cluster_vertices, lane_count) + spare_vertices;
  }
  [[nodiscard]] uint32_t triangle_capacity() const { return cluster_triangles + spare_vertices; }
  /// In words. Padded by a chain's slice, so that a slice's registers spread over all of the cache.
  [[nodiscard]] uint32_t register_size() const {
    return batch_size + (lane_count == 1 ? 0 : 8 * lane_count);
  }
  [[nodiscard]] uint32_t batch_quads() const { return batch_size / 4; }
  /// With room for a vector after the last quad.
  [[nodiscard]] uint32_t quad_row_size() const { return batch_quads() + lane_count; }
  /// Enough for a tile of triangles of two pixels each, and always for a batch.
  [[nodiscard]] uint32_t queue_blocks() const {
    return std::max(
        {tile_width * tile_height / 2, batch_quads(), most_candidate_blocks(lane_count)});
  }
  [[nodiscard]] uint32_t queue_draws() const { return queue_blocks() / 16; }
  /// For generated code. Enough for a row of quads with every other pixel of each sample, or for a
  /// tile of short spans.
  [[nodiscard]] uint32_t queue_spans() const {
    return std::max(samples * max_tile_size + 2 * tile_height, tile_width * tile_height / 2);
  }
  [[nodiscard]] uint32_t queue_triangles() const { return queue_spans() / 6; }
  [[nodiscard]] size_t largest_packet() const {
    return Packet::size(triangle_capacity(), TriangleFields, vertex_capacity(), varyings);
  }
};

/// A cluster's vertices, one plane for each of these and for each varying. From ScreenPlanes on,
/// they are a packet's vertex fields.
enum VertexPlane : uint32_t { ClipX, ClipY, ClipZ, ClipW, ScreenPlanes };

/// The triangles that culling has left, for the next packet. Each row has a word for each.
struct KeptTriangles {
  Word* first_pixels;
  Word* last_pixels;
  Word* corners;
  Word* facing_areas;
  Word* ids;
};

/// The rows of a table of triangles. A plane has three: its base, its slope in x, and that in y.
enum TriangleRow : uint32_t {
  AnchorXRow,  ///< In pixels from the tile's corner.
  AnchorYRow,
  DepthBaseRow,
  DepthPerXRow,
  DepthPerYRow,
  FacingRow,  ///< Above zero for a front face.
  InverseWPerXRow,
  InverseWPerYRow,
  VaryingRows,
};

constexpr size_t varying_row(size_t varying) { return VaryingRows + 3 * varying; }

struct QueuedDraw {
  const Draw* draw;
  DrawPlan plan;
  Range blocks;
};

/// Pixels of one row of a tile that all have the same sample.
struct Span {
  uint8_t first, end;
  uint8_t row;
  uint8_t sample;
};

struct QueuedTriangle {
  const Draw* draw;
  const Word* words;  ///< In its packet.
  uint16_t first_span;
  uint16_t span_count;
  bool is_opaque;
};

/// A varying's first row, and the register that it fills.
struct SmoothInput {
  const Word* rows;
  Word* lanes;
};

/// For running a fragment program. Bytes hold types that depend on the instruction set.
struct FragmentMemory {
  Word* uniforms = nullptr;
  Word* triangle_table = nullptr;
  SmoothInput* smooth_inputs = nullptr;
  std::byte* blocks = nullptr;
  Word* quads = nullptr;
  Word* triangles = nullptr;
  std::span<DecodedProgram> programs;
};

struct ProgramMemory {
  Word* uniforms = nullptr;
  Word* registers = nullptr;
  std::span<DecodedProgram> decoded;
};

inline constexpr uint32_t point_cache_bits = 10;

/// See amplifier.cpp.
struct AmplifierMemory {
  std::array<ProgramMemory, 3> programs;  ///< Hull, domain and geometry.
  Word* vertex_values = nullptr;          ///< Planes, like the next.
  Word* domain_values = nullptr;
  Word* lane_corners = nullptr;
  DomainPoint* points = nullptr;
  Word* point_patches = nullptr;
  uint8_t* point_cache = nullptr;
  Word* domain_triangles = nullptr;
  Word* strip_primitives = nullptr;
};

enum class Phase : uint8_t { DepthGeometry, DepthTiles, Geometry, Tiles };

struct Statistics {
  uint64_t vertices = 0;
  uint64_t triangles = 0;           ///< That were not culled.
  uint64_t quads = 0;               ///< That were shaded.
  uint64_t batch_room = 0;          ///< The quads that their batches had room for.
  std::array<uint64_t, 4> ticks{};  ///< Of the workers' clock, for each Phase.

  void add(const Statistics& other);
};

struct alignas(Arena::alignment) Workspace {
  Word* registers = nullptr;  ///< Shared: a batch of any kind is over before the next begins.

  Word* vertex_uniforms = nullptr;
  Word* vertex_planes = nullptr;
  Word* cull_vertices = nullptr;
  Word* transposed_vertices = nullptr;
  KeptTriangles kept = {};
  std::span<DecodedProgram> vertex_programs;
  AmplifierMemory amplifier;

  Word* tile = nullptr;
  Word* farthest_depths = nullptr;
  std::byte* queued_blocks = nullptr;
  QueuedDraw* queued_draws = nullptr;
  std::byte* overwritten = nullptr;
  Span* queued_spans = nullptr;
  QueuedTriangle* queued_triangles = nullptr;

  FragmentMemory color;
  FragmentMemory visibility;
  Word* quad_rows = nullptr;
  LevelCache* linear_levels = nullptr;  ///< These two are optional.
  LevelCache* alpha_maps = nullptr;

  Box measured;
  Statistics statistics;
  const Instruction* endless_loop = nullptr;

  Workspace(const WorkspaceSizes& sizes, Arena& arena);

  /// Whether its worker had best give up, since the picture is void.
  [[nodiscard]] bool is_stopped() const { return endless_loop != nullptr; }
};

/// All that passes are drawn with.
struct Rasterizer {
  WorkspaceSizes sizes;
  Workers workers;
  std::span<Workspace> workspaces;  ///< One for each worker.
  /// For packets: at least sizes.largest_packet(). With more, geometry is shaded fewer times.
  std::span<std::byte> bin_memory;
  PacketCache packet_cache;  ///< In the bin memory.

  /// Takes the workspaces from the arena. The bin memory is the caller's to set.
  static Rasterizer lay_out(const WorkspaceSizes& sizes, const Workers& workers, Arena& arena);

  /// Forgets the frame before.
  void begin_frame();
  [[nodiscard]] Statistics statistics() const;

  /// Set once any shader has run into max_loop_trips. What is drawn after that is void.
  [[nodiscard]] const Instruction* endless_loop() const;
  /// What the addresses of triangles count from.
  [[nodiscard]] const Word* packets() const {
    return reinterpret_cast<const Word*>(bin_memory.data());
  }
};

}  // namespace undula
