// A disc with a halo, on a quad: a sun, a moon, or specks that drift and twinkle.
Shader "Gallery/Glow" {
    Properties {
        _Color ("Disc", Color) = (1, 1, 1, 1)
        _Halo ("Halo", Color) = (0, 0, 0, 1)
        _Radius ("Disc's radius", Range(0, 1)) = 0.5
        _Sharpness ("Edge's sharpness", Float) = 60
        _Scatter ("How far copies stray, in the quad's widths", Float) = 0
        _Drift ("How far they drift", Float) = 0
    }
    SubShader {
        Tags { "Queue" = "Transparent" "DisableBatching" = "True" }
        Pass {
            Blend One OneMinusSrcAlpha
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Gallery.cginc"
            #include "UndulaDeform.cginc"

            float3 _Color, _Halo;
            float _Radius, _Sharpness, _Scatter, _Drift;

            struct v2f { float4 pos : SV_POSITION; float2 offset : TEXCOORD0; };

            v2f vert(appdata_base v) {
                float4 random = Random(ObjectOrigin().xy);
                float3 position = v.vertex.xyz;
                if (_Scatter > 0) position = UndulaPulse(position * (0.4 + 0.6 * random.z), 0.4, 2 * CYCLES + random.w);
                position = UndulaOffset(position, float3(random.xy - 0.5, 0) * _Scatter);
                position = UndulaBob(position, float3(0, _Drift, 0), CYCLES + random.w);
                position = UndulaBob(position, float3(_Drift, 0, 0), CYCLES + random.z);
                v2f o;
                o.pos = UnityObjectToClipPos(position);
                o.offset = 2 * v.texcoord.xy - 1;
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float fromCentre = length(i.offset);
                float disc = saturate((_Radius - fromCentre) * _Sharpness);
                float halo = saturate(1 - fromCentre);
                return float4(lerp(_Halo * (halo * halo), _Color, disc), disc);
            }
            ENDCG
        }
    }
}
