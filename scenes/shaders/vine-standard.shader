// The vine as a Standard surface shader: a vertex offset, an opacity mask, and a roughness map turned
// into smoothness. `addshadow` gives it a caster that grows with it.
Shader "Gallery/Vine Standard" {
    Properties {
        _MainTex ("Brightness (r), roughness (g), slope around (b)", 2D) = "gray" {}
        _Root ("Root", Color) = (0.05, 0.25, 0.2, 1)
        _Tip ("Tip", Color) = (0.6, 0.85, 0.2, 1)
        _Grow ("Grow", Range(-2, 2)) = 0
        _Shrink ("Shrink", Float) = -0.1
        _Expand ("Expand", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" "DisableBatching" = "True" }

        CGPROGRAM
        #pragma surface surf Standard vertex:vert addshadow
        #pragma target 3.0
        #include "UndulaPlants.cginc"

        sampler2D _MainTex;
        float3 _Root, _Tip;
        float _Grow, _Shrink, _Expand;

        struct Input {
            float2 uv_MainTex;
            float2 maskAndTaper;
        };

        void vert(inout appdata_full v, out Input o) {
            float taper = UndulaVineTaper(v.texcoord.y, _Grow, float2(0.65, 1.03), float2(0.1, 1.06));
            v.vertex.xyz = UndulaVineGrow(v.vertex.xyz, v.normal, taper, _Shrink, _Expand);
            UNITY_INITIALIZE_OUTPUT(Input, o);
            o.maskAndTaper = float2(UndulaVineMask(v.texcoord.y, _Grow), taper);
        }

        void surf(Input i, inout SurfaceOutputStandard o) {
            clip(i.maskAndTaper.x);
            float3 bark = tex2D(_MainTex, i.uv_MainTex).rgb;
            o.Albedo = lerp(_Root, _Tip, i.maskAndTaper.y) * bark.r;
            o.Smoothness = 1 - bark.g;
            o.Normal = normalize(float3((2 * bark.b - 1) * (1 - i.maskAndTaper.y), 0, 1));
        }
        ENDCG
    }
}
