// A striped rope that snakes. Its only caster is the FallBack's, which knows nothing of the wave:
// `undula check` warns of that, and here it is meant.
Shader "Gallery/Rope" {
    Properties {
        _Color ("Colour", Color) = (1, 0.3, 0.3, 1)
        _Stripe ("Stripes", Color) = (1, 0.97, 0.9, 1)
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Gallery.cginc"
            #include "UndulaDeform.cginc"

            float3 _Color, _Stripe;

            struct v2f { float4 pos : SV_POSITION; float stripes : TEXCOORD0; float3 normal : TEXCOORD1; };

            v2f vert(appdata_base v) {
                float3 axis = float3(1, 0, 0), wavenumber = float3(0, 4.4, 0);
                float phase = 2 * CYCLES * UNDULA_TURN;
                v2f o;
                o.pos = UnityObjectToClipPos(UndulaWave(v.vertex.xyz, axis, 0.3, wavenumber, phase, 0));
                o.normal = UnityObjectToWorldNormal(UndulaWaveNormal(v.vertex.xyz, v.normal, axis, 0.3, wavenumber, phase));
                o.stripes = 9 * v.texcoord.y + v.texcoord.x;
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float3 normal = normalize(i.normal);
                float3 color = lerp(_Color, _Stripe, smoothstep(0.28, 0.34, abs(frac(i.stripes) - 0.5)));
                return float4(color * (SkyLight(normal) + SunLight(normal)) + 0.4 * Highlight(normal, float3(0, 2, 0), 50), 1);
            }
            ENDCG
        }
    }
    FallBack "VertexLit"
}
