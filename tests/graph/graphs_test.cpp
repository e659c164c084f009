// Whole graphs: their targets, stages, files and errors.
#include <doctest/doctest.h>

#include "tests/graph/graph_text.h"
#include "tests/unity/project.h"

namespace undula::test {
namespace {

using Output = GraphText::Output;

constexpr Rgba red_pixel = {255, 0, 0, 255}, blue_pixel = {0, 0, 255, 255};

Output rgb(GraphText& graph, float red, float green_part, float blue) {
  return graph.node(concat("Vector3 X:1=", red, " Y:1=", green_part, " Z:1=", blue, " >Out:3"));
}

GraphText plain_graph(std::string_view sub_target, std::string_view fields = "",
                      std::string_view sub_fields = "") {
  GraphText graph;
  graph.target(sub_target, fields, sub_fields);
  graph.base_color(rgb(graph, 1, 0, 0));
  return graph;
}

SceneDescription over_blue(const GraphText& graph) {
  SceneDescription scene = graph_scene(graph);
  scene.background = Vec4(0, 0, 1, 1);
  return scene;
}

void check_near(Rgba found, Rgba expected) {
  for (size_t at = 0; at < 3; ++at) {
    INFO("channel ", at, " is ", found[at], " and should be ", expected[at]);
    CHECK(std::abs(found[at] - expected[at]) <= 1);
  }
}

void check_error(const GraphText& graph, std::string_view part) {
  const std::string error = error_of(graph_scene(graph));
  INFO(error);
  CHECK(contains(error, "test.shadergraph"));
  CHECK(contains(error, part));
}

std::string as_json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) json += c == '"' || c == '\\' ? concat("\\", c) : concat(c);
  return json + "\"";
}

/// A part of a graph in the format before Unity 2020.2.
std::string old_element(std::string_view type, std::string_view json) {
  return concat(R"({"typeInfo": {"fullName": "UnityEditor.ShaderGraph.)", type,
                R"("}, "JSONnodeData": )", as_json_string(json), "}");
}

std::string sub_graph_node(char mark, std::string_view ports) {
  return concat(R"(SubGraph m_SerializedSubGraph="{\"subGraph\":{\"guid\":\")", guid(mark),
                R"(\"}}" )", ports);
}

TEST_CASE("a surface is opaque, blended or clipped as its target says") {
  const auto color = [](std::string_view fields) {
    GraphText graph = plain_graph("UniversalUnlit", fields);
    graph.block("SurfaceDescription.Alpha", "1=0.25");
    graph.block("SurfaceDescription.AlphaClipThreshold", "1=0.5");
    return pixel(draw(over_blue(graph)), 1, 1);
  };
  CHECK(color("") == red_pixel);
  CHECK(color(R"("m_AlphaClip": true)") == blue_pixel);
  CHECK(color(R"("m_RenderFace": 1)") == blue_pixel);
  CHECK(color(R"("m_ZTestMode": 5)") == blue_pixel);
  check_near(color(R"("m_SurfaceType": 1, "m_AlphaMode": 0)"), {64, 0, 191});
  check_near(color(R"("m_SurfaceType": 1, "m_AlphaMode": 1)"), {255, 0, 191});
  check_near(color(R"("m_SurfaceType": 1, "m_AlphaMode": 2)"), {64, 0, 255});
  check_near(color(R"("m_SurfaceType": 1, "m_AlphaMode": 3)"), {0, 0, 191});
}

TEST_CASE("a material overrides the surface only where the graph allows it") {
  GraphText graph = plain_graph("UniversalUnlit", R"("m_AllowMaterialOverride": true)");
  graph.block("SurfaceDescription.Alpha", "1=0.25");
  SceneDescription scene = over_blue(graph);
  CHECK(pixel(draw(scene), 1, 1) == red_pixel);
  scene.materials["main"].properties["_AlphaClip"] = 1.F;
  CHECK(pixel(draw(scene), 1, 1) == blue_pixel);
}

TEST_CASE("a Lit graph is lit like its pipeline's own shader") {
  for (const bool is_built_in : {false, true}) {
    GraphText graph = plain_graph(is_built_in ? "BuiltInLit" : "UniversalLit");
    graph.block("SurfaceDescription.Smoothness", "1=0.6");
    graph.block("SurfaceDescription.Metallic", "1=0.3");
    SceneDescription scene = graph_scene(graph);
    scene.color_space = ColorSpace::Linear;
    scene.ambient = Vec3(0.3F, 0.3F, 0.3F);
    scene.lights.resize(2);
    scene.lights[0].transform.rotation = Vec3(30, 20, 0);
    scene.lights[1].type = LightDescription::Type::Point;
    scene.lights[1].transform.position = Vec3(0.5F, 0, -2);
    const Image drawn = draw(scene);
    scene.materials["main"] = {
        .shader = is_built_in ? "Standard" : "Universal Render Pipeline/Lit",
        .properties = {{is_built_in ? "_Color" : "_BaseColor", Vec4(1, 0, 0, 1)},
                       {is_built_in ? "_Glossiness" : "_Smoothness", 0.6F},
                       // Standard's is a [Gamma] property, and this is 0.3 in sRGB.
                       {"_Metallic", is_built_in ? 0.58383F : 0.3F}}};
    check_near(pixel(drawn, 1, 1), pixel(draw(scene), 1, 1));
    CHECK(pixel(drawn, 1, 1)[0] > 100);
  }
}

TEST_CASE("a graph with both targets follows the scene's pipeline") {
  GraphText graph = plain_graph("BuiltInUnlit", R"("m_RenderFace": 1)");
  graph.target("UniversalUnlit");
  SceneDescription scene = over_blue(graph);
  scene.pipeline = RenderPipeline::Urp;
  CHECK(pixel(draw(scene), 1, 1) == red_pixel);
  scene.pipeline = RenderPipeline::BuiltIn;
  CHECK(pixel(draw(scene), 1, 1) == blue_pixel);
}

TEST_CASE("a sprite is blended, and tinted by its vertices") {
  GraphText graph = plain_graph("UniversalSpriteLit");
  graph.block("SurfaceDescription.Alpha", "1=0.5");
  SceneDescription scene = over_blue(graph);
  MeshData triangle = {.positions = {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}, .submeshes = {{0, 1, 2}}};
  triangle.colors.assign(3, Vec4(0.5F, 1, 1, 0.5F));
  scene.objects[0].mesh = std::make_shared<const MeshData>(triangle);
  check_near(pixel(draw(scene), 1, 1), {32, 0, 191});
}

TEST_CASE("a Fullscreen graph is a blit that sees the picture and the world behind it") {
  const auto blitted = [](const GraphText& effect) {
    SceneDescription scene = graph_scene(plain_graph("UniversalUnlit"));
    scene.materials["effect"] = {.shader = "effect.shadergraph", .shader_text = effect.text()};
    scene.blits.push_back({.material = "effect"});
    return pixel(draw(scene), 3, 0);
  };
  GraphText inverts, copies, places;
  for (GraphText* graph : {&inverts, &copies, &places}) graph->target("UniversalFullscreen");
  copies.base_color(copies.node("SceneColor UV:ScreenPosition >Out:3"));
  CHECK(blitted(copies) == red_pixel);
  inverts.base_color(inverts.node(
      "OneMinus In >Out",
      {{"In", inverts.node(
                  "UniversalSampleBuffer UV:ScreenPosition >Output:ColorRGBA m_BufferType=2")}}));
  check_near(blitted(inverts), {0, 255, 255});
  places.base_color(
      places.node("Add A B=0,0.25,0.5 >Out", {{"A", places.node("Position >Out:3 m_Space=2")}}));
  check_near(blitted(places), {96, 159, 128});
}

TEST_CASE("a graph's normal is in the camera's normals") {
  GraphText surface = plain_graph("UniversalLit"), effect;
  surface.block("SurfaceDescription.NormalTS", "3=0.6,0,0.8");
  effect.target("UniversalFullscreen");
  const Output normal =
      effect.node("UniversalSampleBuffer UV:ScreenPosition >Output:3 m_BufferType=0");
  effect.base_color(effect.node("Absolute In >Out", {{"In", normal}}));
  SceneDescription scene = graph_scene(surface);
  scene.materials["effect"] = {.shader = "effect.shadergraph", .shader_text = effect.text()};
  scene.blits.push_back({.material = "effect"});
  check_near(pixel(draw(scene), 1, 1), {153, 0, 204});
}

TEST_CASE("a property with no reference name has the one that Unity 2018 made of its GUID") {
  GraphText graph;
  graph.show_numbers(graph.property(
      "Vector1", "", R"("m_Guid": {"m_GuidSerialized": "00112233-4455-6677-8899-aabbccddeeff"})"));
  SceneDescription scene = graph_scene(graph);
  scene.materials["main"].properties["Vector1_3BE894C9"] = 7.F;
  check_numbers(scene, {7});
}

TEST_CASE("a transparent graph reads the colours and the depths behind it") {
  const auto seen = [](std::string_view words) {
    GraphText graph;
    graph.target("UniversalUnlit", R"("m_SurfaceType": 1)");
    graph.base_color(graph.node("Divide A B=4 >Out", {{"A", graph.node(words)}}));
    SceneDescription scene = graph_scene(graph);
    scene.materials["wall"] = {.shader = "wall.shadergraph",
                               .shader_text = plain_graph("UniversalUnlit").text()};
    scene.objects.push_back({.name = "wall", .mesh = Primitive{"quad"}, .materials = {"wall"}});
    scene.objects[1].transform.position = Vec3(0, 0, 2);
    return pixel(draw(scene), 1, 1);
  };
  check_near(seen("SceneColor UV:ScreenPosition >Out:3"), {64, 0, 0});
  check_near(seen("SceneDepth UV:ScreenPosition >Out:1 m_DepthSamplingMode=2"), {191, 191, 191});
  check_near(seen("SceneDepthDifference SceneUV:ScreenPosition PositionWS:Position@2 >Out:1 "
                  "m_DepthSamplingMode=2"),
             {128, 128, 128});
}

TEST_CASE("the Reflection Probe node sees the sky") {
  GraphText graph;
  graph.target("UniversalUnlit");
  graph.base_color(
      graph.node("ReflectionProbe ViewDir:ViewDirection@0 Normal:Normal@0 LOD:1=0 >Out:3"));
  SceneDescription scene = graph_scene(graph);
  scene.materials["sky"] = {
      .shader = "sky.shader",
      .shader_text = fragment_shader("return float4(0, 1, 0, 1);", "", "Cull Off")};
  scene.skybox = {"sky"};
  check_near(pixel(draw(scene), 1, 1), green);
}

TEST_CASE("each object has its own bounds, though it shares its material or is static") {
  GraphText graph;
  graph.show_numbers(graph.node("Object >BoundsSize:3"));
  SceneDescription scene = graph_scene(graph);
  ObjectDescription far_cube = {.name = "cube", .mesh = Primitive{"cube"}, .materials = {"main"}};
  far_cube.transform.position = Vec3(0, 0, 5);
  scene.objects.insert(scene.objects.begin(), far_cube);
  ObjectDescription& quad = scene.objects[1];
  quad.transform.scale = Vec3(2, 3, 4);
  quad.is_static = true;
  check_numbers(scene, {2, 3, 0});
  quad.bounds = {Vec3(), Vec3(5, 6, 7)};
  check_numbers(scene, {10, 18, 28});

  GraphText built_in;
  built_in.target("BuiltInUnlit");
  built_in.base_color(built_in.node("Object >BoundsSize:3"));
  check_error(built_in, "unity_RendererBounds");
}

TEST_CASE("a mesh that is set later brings its own bounds") {
  GraphText graph;
  graph.target("UniversalUnlit");
  graph.base_color(
      graph.node("Multiply A B=0.1 >Out", {{"A", graph.node("Object >BoundsSize:3")}}));
  Scene scene = Scene::build(graph_scene(graph)).value();
  Renderer renderer = Renderer::create({.threads = 1}).value();
  Rgba before = pixel(renderer.render(scene).value(), 1, 1);
  MeshData mesh = load_mesh(Primitive{"quad"}).value();
  for (int step = 0; step < 2; ++step) {  // A second mesh can take the place of the first.
    for (Vec3& position : mesh.positions) position.x *= 2;
    scene.set_mesh("object.quad", mesh).value();
    const Rgba after = pixel(renderer.render(scene).value(), 1, 1);
    CHECK(after[0] > before[0]);
    CHECK(after[1] == before[1]);
    before = after;
  }
}

TEST_CASE("an Unlit graph has the lights' keywords only if it keeps them") {
  const std::string probe =
      R"(CustomFunction >Out:3 m_SourceType=1 m_FunctionName="Has" m_FunctionBody=)"
      R"("Out=0;\n#ifdef\u0020_ADDITIONAL_LIGHTS\nOut.r=1;\n#endif")";
  for (const bool keeps : {false, true}) {
    GraphText graph;
    graph.target("UniversalUnlit", "", concat(R"("m_KeepLightingVariants": )", keeps ? 1 : 0));
    graph.base_color(graph.node(probe));
    SceneDescription scene = graph_scene(graph);
    scene.lights.push_back({.type = LightDescription::Type::Point});
    CHECK((pixel(draw(scene), 1, 1) == red_pixel) == keeps);
  }
}

TEST_CASE("the vertex stage moves vertices, and hands on custom interpolators") {
  GraphText graph;
  const Output position = graph.node("Position >Out:3 m_Space=0");
  graph.block("VertexDescription.Position", "Position@0",
              graph.node("Multiply A B=2 >Out", {{"A", position}}));
  graph.block("VertexDescription.Resting#3", "3", position);
  graph.block("VertexDescription.Counted#1", "1",
              graph.node("Step Edge=1 In >Out", {{"In", graph.node("VertexID >Out:1")}}));
  GraphText counted = graph;
  graph.show_numbers(graph.node(R"(CustomInterpolator >Out:3 customBlockNodeName="Resting")"));
  check_numbers(graph_scene(graph), {-0.1875, 0.0625, 0});

  // Only the first vertex has 0, so the value differs along the row.
  counted.show_numbers(counted.node(R"(CustomInterpolator >Out:1 customBlockNodeName="Counted")"));
  const std::array<double, 4> row = numbers_in(graph_scene(counted));
  CHECK(row[0] != row[3]);
}

TEST_CASE("properties and keywords take their defaults, or the material's values") {
  GraphText graph;
  const Output amount =
      graph.property("Vector1", "_Amount",
                     R"("m_Value": 2, "m_FloatType": 1, "m_RangeValues": {"x": -1, "y": 5})");
  const Output unexposed =
      graph.property("Vector1", "_Global", R"("m_Value": 9, "m_GeneratePropertyBlock": false)");
  const Output toggled =
      graph.node("Keyword On=3 Off=4 >Out " + graph.keyword("_FAST", R"("m_Value": 1)"));
  const std::string entries =
      R"("m_KeywordType": 1, "m_Value": 1, "m_Entries": [{"id": 2, "referenceName": "LOW"}, )"
      R"({"id": 1, "referenceName": "MID"}, {"id": 3, "referenceName": "HIGH"}])";
  const Output chosen =
      graph.node("Keyword >Out Mid=6 Low=5 High=7 " + graph.keyword("_QUALITY", entries));
  graph.show_numbers(graph.node("Combine R:1 G:1 B:1 A:1 >RGBA:4",
                                {{"R", amount}, {"G", unexposed}, {"B", toggled}, {"A", chosen}}));
  SceneDescription scene = graph_scene(graph);
  check_numbers(scene, {2, 0, 3, 6});
  scene.materials["main"].properties = {{"_Amount", -1.F}, {"_FAST", 0.F}, {"_QUALITY", 2.F}};
  scene.globals["_Global"] = 8.F;
  check_numbers(scene, {-1, 8, 4, 7});
}

TEST_CASE("sub-graphs nest, and each use has its own inputs") {
  const Project project;
  GraphText doubles;
  const Output twice =
      doubles.node("Multiply A B=2 >Out",
                   {{"A", doubles.property("Vector2", "_In", R"("m_Value": {"x": 5, "y": 6})")}});
  doubles.node("SubGraphOutput Unused:1 Out:2", {{"Out", twice}});
  project.add("Assets/Doubles.shadersubgraph", 'a', doubles.text());

  const std::string use =
      sub_graph_node('a', R"(In:2=1,2 >Out:2 m_PropertyGuids=["_In"] m_PropertyIds=[0])");
  GraphText outer;
  outer.node("SubGraphOutput Out:2", {{"Out", outer.node(use, {{"In", outer.node(use)}})}});
  project.add("Assets/Deep/Outer.shadersubgraph", 'b', outer.text());

  // The second use is from before the sub-graph had its property.
  GraphText graph;
  graph.show_numbers(
      graph.node("Add A B >Out",
                 {{"A", graph.node(sub_graph_node('b', ">Out:2"))},
                  {"B", graph.node(sub_graph_node('a', "Gone:1 >Out:2 m_PropertyGuids=[]"))}}));
  SceneDescription scene = graph_scene(graph);
  scene.materials["main"].shader = (project / "Assets/test.shadergraph").string();
  check_numbers(scene, {14, 20});

  GraphText endless;
  endless.node("SubGraphOutput Out:2", {{"Out", endless.node(sub_graph_node('b', ">Out:2"))}});
  project.add("Assets/Deep/Outer.shadersubgraph", 'b', endless.text());
  CHECK(contains(
      error_of(scene),
      "Outer.shadersubgraph:3: error: the node 'SubGraph' uses a sub-graph within itself"));
}

TEST_CASE("a sub-graph chooses by its dropdown, and by whether its input is connected") {
  const Project project;
  GraphText inner;
  const std::string dropdown = inner.object(
      "ShaderDropdown", R"("m_DefaultReferenceName": "_Mode", "m_Value": 1, "m_Entries": )"
                        R"([{"id": 1, "displayName": "Low"}, {"id": 2, "displayName": "High"}])");
  const Output input = inner.property("Vector1", "_In", R"("m_Value": 0)");
  inner.node(
      "SubGraphOutput Unused:1 Out:2",
      {{"Out",
        inner.node("Vector2 X:1 Y:1 >Out:2",
                   {{"X", inner.node(concat(R"(Dropdown >Out Low=3 High=4 m_Dropdown={"m_Id":")",
                                            dropdown, "\"}"))},
                    {"Y", inner.node("BranchOnInputConnection Input:PropertyConnectionState "
                                     "Connected NotConnected=9 >Out",
                                     {{"Input", input}, {"Connected", input}})}})}});
  project.add("Assets/Chooses.shadersubgraph", 'a', inner.text());

  const auto check_use = [&](std::string_view words, const std::vector<double>& expected) {
    GraphText graph;
    const Output use = graph.node(
        sub_graph_node('a', concat(words, R"( >Out:2 m_PropertyGuids=["_In"] m_PropertyIds=[0])")));
    graph.show_numbers(graph.node("RedirectNodeData In >Out", {{"In", use}}));
    SceneDescription scene = graph_scene(graph);
    scene.materials["main"].shader = (project / "Assets/test.shadergraph").string();
    check_numbers(scene, expected);
  };
  check_use("In:1=7", {4, 9});
  check_use(R"(In=7 m_Dropdowns=["_Mode"] m_DropdownSelectedEntries=["Low"])", {3, 7});
}

TEST_CASE("a Sampler State node filters and wraps the texture of an asset node") {
  const Project project;
  save_png({2, 1, {0, 0, 0, 255, 255, 0, 0, 255}}, project.add("Assets/Ramp.png", 'd', "")).value();
  const auto check_red = [&](std::string_view state, double u, double expected) {
    INFO(std::string(state), " at ", u);
    GraphText graph;
    const Output map = graph.node(concat(
        R"(Texture2DAsset >Out:Texture2D m_Texture={"m_SerializedTexture":"{\"texture\":{\"guid\":\")",
        guid('d'), R"(\"}}"})"));
    graph.show_numbers(
        graph.node(concat("SampleTexture2D Texture:Texture2DInput Sampler:SamplerState >R:1 "
                          "m_TextureType=0 UV:2=",
                          u, ",0.5"),
                   {{"Texture", map},
                    {"Sampler", graph.node(concat("SamplerState >Out:SamplerState ", state))}}));
    SceneDescription scene = graph_scene(graph);
    scene.materials["main"].shader = (project / "Assets/test.shadergraph").string();
    check_numbers(scene, {expected}, 0.005);
  };
  // Filters are linear, point and trilinear. Wraps are repeat, clamp, mirror and mirror once.
  check_red("m_filter=0 m_wrap=0", 0.375, 0.25);
  check_red("m_filter=1 m_wrap=0", 0.375, 0);
  check_red("m_filter=2 m_wrap=0", 1.375, 0.25);
  check_red("m_filter=0 m_wrap=1", 1.375, 1);
  check_red("m_filter=0 m_wrap=2", 1.375, 0.75);
  check_red("m_filter=0 m_wrap=3", -0.625, 0.75);
  check_red("m_filter=0 m_wrap=3", 2.375, 1);
}

TEST_CASE("a graph in a project has its HLSL files, its textures and its materials") {
  const Project project;
  project.add(
      "Assets/Code/Tint.hlsl", 'c',
      "void Tint_half(half3 color, half amount, out half3 result) { result = color * amount; }");
  save_png({1, 1, {0, 255, 255, 255}}, project.add("Assets/Cyan.png", 'd', "")).value();
  GraphText graph;
  graph.target("UniversalUnlit");
  const Output map =
      graph.property("Texture2D", "_MainTex",
                     concat(R"("m_Value": {"m_SerializedTexture": "{\"texture\":{\"guid\":\")",
                            guid('d'), R"(\"}}"})"));
  const Output texel = graph.node(
      "SampleTexture2D Texture:Texture2DInput UV:UV Sampler:SamplerState >RGBA:4 m_TextureType=0",
      {{"Texture", map}});
  const std::string function =
      concat(R"(CustomFunction In:3 >Out:3 Amount:1 m_FunctionName="Tint" m_FunctionSource=")",
             guid('c'), "\"");
  graph.base_color(graph.node(
      function,
      {{"In", texel}, {"Amount", graph.property("Vector1", "_Amount", R"("m_Value": 1)")}}));
  // As Windows saves it.
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : graph.text()) saved += c == '\n' ? "\r\n" : concat(c);
  project.add("Assets/My Graphs/Tinted.ShaderGraph", 'e', saved);
  project.add("Assets/Dim.mat", 'f',
              material_file(
                  concat("  m_Shader: {fileID: -6465566751694194690, guid: ", guid('e'),
                         ", type: 3}\n  m_SavedProperties:\n    m_Floats:\n    - _Amount: 0.2\n")));

  CHECK(project.color(R"(shader = "Assets/My Graphs/Tinted.ShaderGraph")") ==
        Rgba{0, 255, 255, 255});
  CHECK(project.color(R"(file = "Assets/Dim.mat")") == Rgba{0, 51, 51, 255});

  CHECK(contains(run(project, "undula check Assets").output,
                 "2 checked: 0 with errors, 0 with warnings"));
  CHECK(run(project, "undula bake Assets/My*/*.ShaderGraph --size 16x12 -o tinted.bin").status ==
        0);
  CHECK(run(project, "undula test Assets/My*/*.ShaderGraph --size 16x12 --keywords --update")
            .status == 0);
  const Outcome printed = run(project, "undula generate Assets/My*/*.ShaderGraph");
  CHECK(contains(printed.output, "#include \"../Code/Tint.hlsl\""));
  project.write("Assets/My Graphs/Printed.shader", printed.output);
  CHECK(project.color(R"(shader = "Assets/My Graphs/Printed.shader")") == Rgba{0, 255, 255, 255});

  std::filesystem::remove(project / "Assets/Cyan.png.meta");
  CHECK(contains(run(project, "undula check Assets/My*/*.ShaderGraph").errors,
                 "drawn without the graph's texture '_MainTex'"));
}

TEST_CASE("the old format has a master node") {
  const auto slot = [](std::string_view type, int id, std::string_view fields) {
    return old_element(concat(type, "MaterialSlot"), concat(R"({"m_Id": )", id, ", ", fields, "}"));
  };
  const auto graph = [&](float threshold) {
    const std::string master = concat(
        R"({"m_GuidSerialized": "master", "m_SurfaceType": 1, "m_DrawState": {"x": NaN}, "m_SerializableSlots": [)",
        slot("ColorRGB", 0, R"("m_SlotType": 0)"), ", ", slot("Vector1", 7, R"("m_Value": 0.25)"),
        ", ", slot("Vector1", 8, concat(R"("m_Value": )", threshold)), "]}");
    const std::string node = concat(
        R"({"m_GuidSerialized": "node", "m_PropertyGuidSerialized": "tint", "m_SerializableSlots": [)",
        slot("Vector4", 0, R"("m_SlotType": 1)"), "]}");
    const std::string text = concat(
        R"({"m_SerializedProperties": [)",
        old_element(
            "Internal.ColorShaderProperty",
            R"({"m_Guid": {"m_GuidSerialized": "tint"}, "m_OverrideReferenceName": "_Tint", "m_Value": {"r": 1, "g": 0, "b": 0, "a": 1}})"),
        R"(], "m_SerializableNodes": [)", old_element("UnlitMasterNode", master), ", ",
        old_element("PropertyNode", node), R"(], "m_SerializableEdges": [)",
        old_element(
            "Edge",
            R"({"m_OutputSlot": {"m_SlotId": 0, "m_NodeGUIDSerialized": "node"}, "m_InputSlot": {"m_SlotId": 0, "m_NodeGUIDSerialized": "master"}})"),
        "]}");
    SceneDescription scene = over_blue({});
    scene.materials["main"].shader_text = text;
    return pixel(draw(scene), 1, 1);
  };
  check_near(graph(0), {64, 0, 191});
  CHECK(graph(0.5F) == blue_pixel);
}

TEST_CASE("an error names the graph and the node") {
  const auto showing = [](std::string_view words) {
    GraphText graph;
    graph.show_numbers(graph.node(words));
    return graph;
  };
  check_error(showing(R"(Hologram >Out m_Name="Shimmer")"),
              ":3: error: the node 'Shimmer' is not supported (its type is HologramNode)");
  check_error(showing("Blend >Out m_BlendMode=99"),
              "the node 'Blend' is not supported with m_BlendMode = 99");
  check_error(showing("Object >Weight:1"),
              "the node 'Object' is supported, but not its output Weight");
  check_error(
      showing(
          R"(Transform >Out:3 m_SGVersion=2 m_ConversionType=1 m_Conversion={"from":2,"to":5})"),
      "the node 'Transform' is not supported with m_ConversionType = 1");
  check_error(showing("Add A=1 >Out"), "the node 'Add' lacks its port B");
  check_error(showing("Texture2DAsset >Out:Texture2D"),
              "takes a float4 at its port Value, but gets a UnityTexture2D");
  check_error(showing(sub_graph_node('a', ">Out:1")), "cannot find its sub-graph");
  check_error(showing(R"(CustomInterpolator >Out:1 customBlockNodeName="Lost")"),
              "'Lost', which the vertex stage lacks");
  check_error(
      showing(
          R"(CustomFunction >Out:1 m_Name="Mine" m_SourceType=1 m_FunctionName="F" m_FunctionBody="Out=missing;")"),
      "(in the node 'Mine')");
  check_error(plain_graph("UniversalDecal"),
              "a graph for UniversalDecalSubTarget is not supported");
  check_error(plain_graph("HDLit"), "a graph for HDRP is not supported");
}

TEST_CASE("a node that reaches no active block may be anything") {
  GraphText graph = plain_graph("UniversalUnlit");
  graph.block("SurfaceDescription.Emission", "3", graph.node("Hologram >Out"));
  CHECK(pixel(draw(graph_scene(graph)), 1, 1) == red_pixel);
}

TEST_CASE("a custom function can name the sampler of a property") {
  GraphText graph;
  graph.property("SamplerState", "_State", R"("m_Value": {"m_filter": 1, "m_wrap": 1})");
  const Output map = graph.property("Texture2D", "_Map", R"("m_DefaultType": 5)");
  graph.show_numbers(
      graph.node(R"(CustomFunction Map:Texture2DInput >Out:4 m_SourceType=1 m_FunctionName="F" )"
                 R"(m_FunctionBody="Out=SAMPLE_TEXTURE2D(Map,SamplerState_Point_Clamp,0);")",
                 {{"Map", map}}));
  check_numbers(graph_scene(graph), {1, 0, 0});
}

TEST_CASE(
    "a custom function can read the depths that a node has asked for, in a graph that casts") {
  GraphText graph;
  const Output own = graph.node(
      R"(CustomFunction >Out:1 m_SourceType=1 m_FunctionName="Own" m_FunctionBody="Out=SampleSceneDepth(0.5);")");
  graph.show_numbers(
      graph.node("Divide A B >Out",
                 {{"A", own},
                  {"B", graph.node("SceneDepth UV:ScreenPosition >Out:1 m_DepthSamplingMode=1")}}));
  SceneDescription scene = graph_scene(graph);
  scene.lights.push_back({.shadows = LightDescription::Shadows::Hard});
  check_numbers(scene, {1});
}

TEST_CASE("names stay text") {
  GraphText graph;
  graph.show_numbers(graph.property("Vector1", R"(a\"b\n) = 7 }\\)", R"("m_Value": 3)"));
  check_numbers(graph_scene(graph), {3});
}

TEST_CASE("broken and endless graphs are refused") {
  GraphText loop;
  const Output negated = loop.node("Negate In >Out");
  loop.connect(negated, negated.node, 0);
  loop.show_numbers(negated);
  check_error(loop, "depends on itself");

  GraphText chain;
  Output last = chain.node("Negate In >Out");
  for (int link = 0; link < 400; ++link) last = chain.node("Negate In >Out", {{"In", last}});
  chain.show_numbers(last);
  check_error(chain, "is more than 300 nodes away");

  const std::string whole = plain_graph("UniversalUnlit").text();
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {whole.substr(0, whole.size() - 9), "is not the JSON of a Shader Graph file"},
           {whole.substr(0, whole.find('\n')), "the file lacks the object"},
           {"{}", "is not a Shader Graph file"},
           {std::string(1000, '['), "nests more than"}}) {
    SceneDescription scene = graph_scene({});
    scene.materials["main"].shader_text = text;
    CHECK(contains(error_of(scene), message));
  }
}

}  // namespace
}  // namespace undula::test
