// A tube that grows along v. It has no caster: `shadow = "deformed"` derives one from this pass.
Shader "Gallery/Vine" {
    Properties {
        _Root ("Root", Color) = (0.1, 0.3, 0.2, 1)
        _Tip ("Tip", Color) = (0.8, 1, 0.4, 1)
        _Shrink ("Shrink", Float) = -0.05
        _Expand ("Expand", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" "DisableBatching" = "True" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Vine.cginc"

            float3 _Root, _Tip;
            float _Shrink, _Expand;

            struct v2f { float4 pos : SV_POSITION; float4 colorAndMask : TEXCOORD0; };

            v2f vert(appdata_base v) {
                float along = v.texcoord.y;
                float taper = UndulaVineTaper(along, _Grow, float2(0.6, 1.05), float2(0.1, 1.2));
                float3 normal = UnityObjectToWorldNormal(v.normal);
                v2f o;
                o.pos = UnityObjectToClipPos(Sway(UndulaVineGrow(v.vertex.xyz, v.normal, taper, _Shrink, _Expand), along));
                o.colorAndMask.rgb = lerp(_Root, _Tip, taper) * (SkyLight(normal) + SunLight(normal));
                o.colorAndMask.a = UndulaVineMask(along, _Grow);
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                clip(i.colorAndMask.a);
                return float4(i.colorAndMask.rgb, 1);
            }
            ENDCG
        }
    }
}
