#include "pipelines/urp/library_paths.h"

#include <deque>

#include "support/text.h"

namespace undula::pipelines {
namespace {

/// Ours, and the package's files that it stands for. With none, that has the same name.
struct Stand {
  std::string_view ours;
  std::vector<std::string_view> theirs;
};

struct PackageFolder {
  std::string_view path;
  std::vector<Stand> files;
  std::vector<std::string_view> empty;  ///< They hold only what is never on here.
};

std::vector<PackageFolder> package_folders() {
  return {
      {"render-pipelines.core/ShaderLibrary",
       {{"Srp/Common", {"Common", "Macros", "Version", "Random"}},
        {"Srp/BSDF"},
        {"Srp/Color", {"Color", "ACES"}},
        {"Srp/CommonLighting"},
        {"Srp/CommonMaterial"},
        {"Srp/EntityLighting", {"EntityLighting", "SphericalHarmonics", "AmbientProbe"}},
        {"Srp/Filtering"},
        {"Srp/GeometricTools"},
        {"Srp/GlobalSamplers"},
        {"Srp/Hashes"},
        {"Srp/ImageBasedLighting"},
        {"Srp/NormalSurfaceGradient"},
        {"Srp/Packing"},
        {"Srp/ParallaxMapping"},
        {"Srp/PerPixelDisplacement"},
        {"Srp/SDF2D"},
        {"Srp/Sampling", {"Sampling/Sampling", "Sampling/Hammersley"}},
        {"Srp/SpaceTransforms"},
        {"Srp/Tessellation"},
        {"Srp/Texture"},
        {"Srp/VolumeRendering"},
        {"Urp/Instancing", {"UnityInstancing", "UnityDOTSInstancing"}},
        {"Urp/MetaInput", {"MetaPass"}}},
       {"TextureStack", "TextureXR", "FoveatedRenderingKeywords", "FoveatedRendering",
        "DebugMipmapStreamingMacros", "DynamicScaling", "DynamicScalingClamping"}},
      {"render-pipelines.core/Runtime/Utilities", {{"Srp/Blit"}}},
      {"render-pipelines.universal/ShaderLibrary",
       {{"Urp/Core", {"Core", "ShaderVariablesFunctions"}},
        {"Urp/AmbientOcclusion"},
        {"Urp/BRDF"},
        {"Urp/Debugging",
         {"Debug/Debugging3D", "Debug/DebuggingCommon", "DBuffer", "LODCrossFade"}},
        {"Urp/DeclareDepthTexture"},
        {"Urp/DeclareNormalsTexture"},
        {"Urp/DeclareOpaqueTexture"},
        {"Urp/GlobalIllumination"},
        {"Urp/Input"},
        {"Urp/Lighting", {"Lighting", "Unlit", "UnityGBuffer"}},
        {"Urp/MetaInput", {"MetaInput", "UniversalMetaPass"}},
        {"Urp/NormalReconstruction"},
        {"Urp/Particles"},
        {"Urp/RealtimeLights", {"RealtimeLights", "LightCookie/LightCookie"}},
        {"Urp/ShaderGraphFunctions"},
        {"Urp/Shadows"},
        {"Urp/Sprites", {"Debug/Debugging2D"}},
        {"Urp/SurfaceData"},
        {"Urp/SurfaceInput"},
        {"Urp/UnityInput"}},
       {"DOTS", "UniversalDOTSInstancing", "RenderingLayers", "ProbeVolumeVariants", "Clustering",
        "ParticlesInstancing", "Deprecated", "ShaderTypes.cs"}},
      {"render-pipelines.universal/Shaders",
       {{"Urp/DepthPasses",
         {"ShadowCasterPass", "DepthOnlyPass", "DepthNormalsPass", "UnlitDepthNormalsPass"}},
        {"Urp/LitDepthNormalsPass", {"LitDepthNormalsPass", "SimpleLitDepthNormalsPass"}},
        {"Urp/Fullscreen", {"Utils/Fullscreen"}},
        {"Urp/PostProcessing", {"PostProcessing/Common"}},
        {"Urp/LitForwardPass"},
        {"Urp/LitInput"},
        {"Urp/ParticlePasses",
         {"Particles/ParticlesUnlitInput", "Particles/ParticlesUnlitForwardPass",
          "Particles/ParticlesLitInput", "Particles/ParticlesLitForwardPass"}},
        {"Urp/SimpleLitForwardPass"},
        {"Urp/SimpleLitInput"},
        {"Urp/UnlitForwardPass", {"UnlitForwardPass", "BakedLitForwardPass"}},
        {"Urp/UnlitInput", {"UnlitInput", "BakedLitInput"}}}},
      {"render-pipelines.universal/Editor/ShaderGraph/Includes",
       {{"Urp/ShaderPass"},
        {"Urp/GraphVaryings", {"Varyings"}},
        {"Urp/GraphPasses",
         {"PBRForwardPass", "UnlitPass", "ShadowCasterPass", "DepthOnlyPass",
          "DepthNormalsOnlyPass"}}}},
      {"render-pipelines.universal/Shaders/2D/Include",
       {{"Urp/Sprites", {"Core2D", "SurfaceData2D", "InputData2D"}}}},
      {"shadergraph/ShaderGraphLibrary",
       {{"Urp/ShaderGraphFunctions", {"Functions", "ShaderVariablesFunctions"}}}},
  };
}

struct LibraryPaths {
  std::deque<std::string> texts;
  std::vector<compiler::BuiltInFile> files;

  LibraryPaths() {
    for (const PackageFolder& folder : package_folders()) {
      const auto add = [&](std::string_view name, std::string_view text) {
        files.push_back(
            {keep(concat("Packages/com.unity.", folder.path, "/", name, ".hlsl")), text});
      };
      for (const auto& [ours, theirs] : folder.files) {
        const std::string_view text = keep(concat("#include \"Undula", ours, ".hlsl\"\n"));
        if (theirs.empty()) add(ours.substr(ours.find('/') + 1), text);
        for (const std::string_view name : theirs) add(name, text);
      }
      for (const std::string_view name : folder.empty) add(name, "");
    }
    files.push_back({"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Fog.hlsl",
                     "#pragma multi_compile_fog\n"});
  }

  std::string_view keep(std::string text) { return texts.emplace_back(std::move(text)); }
};

}  // namespace

std::span<const compiler::BuiltInFile> urp_library_paths() {
  static const LibraryPaths paths;
  return paths.files;
}

}  // namespace undula::pipelines
