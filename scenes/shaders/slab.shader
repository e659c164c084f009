// One slab of a stack. The same three matrices make a tower in one order and a staircase in the other.
Shader "Gallery/Slab" {
    Properties {
        _Low ("Low", Color) = (0.1, 0.3, 0.7, 1)
        _Middle ("Middle", Color) = (0.1, 0.75, 0.75, 1)
        _High ("High", Color) = (0.9, 1, 0.75, 1)
        _Move ("Move", Vector) = (0.6, 0, 0, 0)
        [Toggle] _MoveFirst ("Move before turning", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #include "Gallery.cginc"
            #include "UndulaMatrices.cginc"

            float3 _Low, _Middle, _High, _Move;
            float _MoveFirst;

            struct v2f {
                float4 pos : SV_POSITION;
                float3 shade : TEXCOORD0;
                float3 sun : TEXCOORD1;
                SHADOW_COORDS(2)
            };

            v2f vert(appdata_base v) {
                float height = ObjectOrigin().y / 2.8, cycles = CYCLES - 0.4 * height;
                float width = 0.8 + 0.25 * UndulaThrob(2 * cycles);
                float4x4 scale = UndulaScaleMatrix(float3(width, 0.11, 0.6 * width));
                float4x4 rotate = UndulaPendulumMatrix(float3(0, 0, 0), float3(0, 1, 0), 170, cycles);
                float4x4 move = UndulaMoveMatrix(_Move);
                float4x4 transform = UndulaCompose(scale, rotate, move);
                if (_MoveFirst > 0) transform = UndulaCompose(scale, move, rotate);

                v.vertex = mul(transform, v.vertex);
                float3 normal = UnityObjectToWorldNormal(UndulaTransformNormal(transform, v.normal));
                float3 color = Gradient(_Low, _Middle, _High, height);
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.shade = color * SkyLight(normal);
                o.sun = color * SunLight(normal);
                TRANSFER_SHADOW(o)
                return o;
            }

            float4 frag(v2f i) : SV_Target { return float4(i.shade + i.sun * SHADOW_ATTENUATION(i), 1); }
            ENDCG
        }
    }
}
