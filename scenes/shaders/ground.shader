// The meadow's rolling ground.
Shader "Gallery/Ground" {
    Properties { _Color ("Colour", Color) = (0.1, 0.25, 0.2, 1) }
    SubShader {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #include "Meadow.cginc"

            float3 _Color;

            struct v2f { float4 pos : SV_POSITION; float haze : TEXCOORD0; SHADOW_COORDS(1) };

            v2f vert(appdata_base v) {
                v.vertex.y += GroundHeight(WorldPosition(v.vertex.xyz).xz);
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.haze = HazeAt(WorldPosition(v.vertex.xyz));
                TRANSFER_SHADOW(o)
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float3 light = UNITY_LIGHTMODEL_AMBIENT.rgb + _LightColor0.rgb * SHADOW_ATTENUATION(i);
                return float4(lerp(_Color * light, _Haze, i.haze), 1);
            }
            ENDCG
        }
    }
}
