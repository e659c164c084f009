// A tuft in the wind. Each copy takes its own place, size and heading from where the scene put it.
Shader "Gallery/Grass" {
    Properties {
        [NoScaleOffset] _MainTex ("Cover (r), brightness (g), petals (b)", 2D) = "white" {}
        _Root ("Root", Color) = (0.05, 0.2, 0.2, 1)
        _Tip ("Tip", Color) = (0.5, 0.75, 0.25, 1)
        _Dry ("Dry tip", Color) = (0.95, 0.85, 0.4, 1)
        _Petal ("Petals", Color) = (1, 0.25, 0.15, 1)
        _Size ("Size", Float) = 0.6
        _Scatter ("How far copies stray", Float) = 0.3
        _Wind ("Lean in a gust (xy)", Vector) = (1, -0.3, 0, 0)
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "DisableBatching" = "True" }
        Cull Off

        CGINCLUDE
        #include "Meadow.cginc"
        #include "UndulaPlants.cginc"

        sampler2D _MainTex;
        float3 _Root, _Tip, _Dry, _Petal;
        float2 _Wind;
        float _Size, _Scatter;

        float3 Plant(float3 position) {
            float4 random = Random(ObjectOrigin().xz);
            float2 stray = (random.xy - 0.5) * _Scatter, root = ObjectOrigin().xz + stray;
            position = UndulaRotate(position * _Size * (0.7 + 0.6 * random.z), float3(0, 1, 0), 360 * random.w);
            position = UndulaWind(position, root, _Wind, 6, CYCLES + 0.1 * random.x);
            return position + float3(stray.x, GroundHeight(root), stray.y);
        }
        ENDCG

        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase

            struct v2f {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 colorAndHaze : TEXCOORD1;
                SHADOW_COORDS(2)
            };

            v2f vert(appdata_base v) {
                v.vertex.xyz = Plant(v.vertex.xyz);
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                o.colorAndHaze.rgb = lerp(_Root, lerp(_Tip, _Dry, Dryness(ObjectOrigin().xz)), 1.2 * v.texcoord.y);
                o.colorAndHaze.a = HazeAt(WorldPosition(v.vertex.xyz));
                TRANSFER_SHADOW(o)
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float3 paint = tex2D(_MainTex, i.uv).rgb;
                clip(paint.r - 0.4);
                float3 color = lerp(i.colorAndHaze.rgb, _Petal, paint.b) * (0.75 + 0.35 * paint.g);
                color *= UNITY_LIGHTMODEL_AMBIENT.rgb + _LightColor0.rgb * SHADOW_ATTENUATION(i);
                return float4(lerp(color, _Haze, i.colorAndHaze.a), 1);
            }
            ENDCG
        }

        Pass {
            Tags { "LightMode" = "ShadowCaster" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster

            struct v2f { V2F_SHADOW_CASTER; float2 uv : TEXCOORD1; };

            v2f vert(appdata_base v) {
                v.vertex.xyz = Plant(v.vertex.xyz);
                v2f o;
                o.uv = v.texcoord.xy;
                TRANSFER_SHADOW_CASTER(o)
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                clip(tex2D(_MainTex, i.uv).r - 0.4);
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
}
