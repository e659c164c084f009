// A sheet of water with a specular highlight. Its caster moves the vertices just as its forward pass
// does, so that the shadow waves too.
Shader "Gallery/Glint" {
    Properties {
        _Trough ("Trough", Color) = (0, 0.3, 0.6, 1)
        _Crest ("Crest", Color) = (0.2, 0.9, 0.9, 1)
        _Sky ("Reflected sky", Color) = (0.9, 1, 1, 1)
        _Gloss ("Gloss", Float) = 200
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "DisableBatching" = "True" }
        Cull Off

        CGINCLUDE
        #include "Gallery.cginc"
        #include "UndulaDeform.cginc"

        // The normal goes first, since it needs the position from before the wave.
        void AddWave(inout float3 position, inout float3 normal, float3 axis, float amplitude,
                     float2 wavenumber, float cycles) {
            float3 k = float3(wavenumber.x, 0, wavenumber.y);
            normal = UndulaWaveNormal(position, normal, axis, amplitude, k, cycles * UNDULA_TURN);
            position = UndulaWave(position, axis, amplitude, k, cycles * UNDULA_TURN, 0);
        }

        void Swell(inout float3 position, inout float3 normal) {
            AddWave(position, normal, float3(0, 1, 0), 0.2, float2(1.7, 0.7), CYCLES);
            AddWave(position, normal, float3(0, 1, 0), 0.05, float2(2.9, -2.3), 2 * CYCLES);
            AddWave(position, normal, float3(0, 0, 1), 0.32, float2(1.15, 0), CYCLES + 0.3);
        }
        ENDCG

        Pass {
            Tags { "LightMode" = "ForwardBase" }
            Blend One OneMinusSrcAlpha

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4 _Trough, _Crest;
            float3 _Sky;
            float _Gloss;

            struct v2f {
                float4 pos : SV_POSITION;
                float3 position : TEXCOORD0;
                float3 normal : TEXCOORD1;
                float across : TEXCOORD2;
            };

            v2f vert(appdata_base v) {
                v2f o;
                o.position = v.vertex.xyz;
                o.normal = v.normal;
                Swell(o.position, o.normal);
                o.pos = UnityObjectToClipPos(o.position);
                o.across = 2 * v.texcoord.y - 1;
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                // Ripples too small for the mesh only turn the normal.
                float3 position = i.position, normal = normalize(i.normal);
                AddWave(position, normal, float3(1, 1, 1), 0.018, float2(3.1, 6.7), 2 * CYCLES);
                AddWave(position, normal, float3(0, 1, 1), 0.011, float2(9.3, -4.1), 3 * CYCLES);
                AddWave(position, normal, float3(0, 1, 0), 0.005, float2(-7.7, 14.9), 4 * CYCLES);
                normal = UnityObjectToWorldNormal(normal);

                float3 world = WorldPosition(i.position);
                float glancing = pow(1 - saturate(dot(normal, normalize(_WorldSpaceCameraPos - world))), 3);
                float4 water = lerp(_Trough, _Crest, saturate(0.45 + 1.7 * i.position.y));
                water = lerp(water, float4(_Sky, 1), max(glancing, smoothstep(0.95, 1, abs(i.across))));
                float3 shine = 0.25 * Highlight(normal, world, _Gloss / 12) + 2.5 * Highlight(normal, world, _Gloss);
                return float4(water.rgb * water.a + max(shine.r, shine.b), water.a);
            }
            ENDCG
        }

        Pass {
            Tags { "LightMode" = "ShadowCaster" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster

            struct v2f { V2F_SHADOW_CASTER; };

            v2f vert(appdata_base v) {
                Swell(v.vertex.xyz, v.normal);
                v2f o;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                return o;
            }

            float4 frag(v2f i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
            ENDCG
        }
    }
}
